import pytest

from cernita.text.languages import ITALIAN
from cernita.text.sentences import split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "Visto l'art. 191 del D.Lgs. n. 152/2006 e s.m.i. si ordina. ¦Il Comune vigila.",
        "Ai sensi dell'art. 3, co. 4, lett. b) della L. 241/90. ¦Si può ricorrere.",
        "Vale il D. Lgs. 152/2006 e s.m.i. ¦Il gestore lo applica.",
        "Il D.P.R. 27 aprile 1998, n. 158 e la L.R. Campania 14/2016 valgono.",
        "Lo firma il dott. Responsabile, tel. 800 000. ¦Grazie!",
        "Carta, vetro, ecc. vanno separati. ¦Pile, farmaci, ecc. ¦Il resto no.",
        "1. La gestione è pubblica. ¦2. I rifiuti sono gestiti.",
        "Articolo 178 (Principi) 1. La gestione è pubblica.",
        "La GE.SE.NU. S.p.A. svolge il servizio. ¦5-bis.1. Il gestore paga.",
        "Il comune riconosce la responsabilita'\nestesa del produttore.",
        "Vale la legge del 25 luglio 1998,\nn. 286.",
        "Vale il decreto n. 152. ¦Il sindaco vigila, con ss.mm.ii. ¦Tutti lo sanno.",
        "Vedi l'allegato B. ¦Il sacco è da 120 l. ¦La sede è in via G. Verdi.",
        "b. Il gestore ritira i sacchi.",
        "Contenitori per la raccolta del vetro\n¦rifiuti ingombranti\n¦sfalci e potature",
        "Il Comune gestisce il servizio mediante il Centro\nComunale di Raccolta di via Roma.",
        "Art. 5. Orari del centro",
        "Scade nel 2023. ¦Dove lo butto? ¦«Qui.» ¦È semplice.",
        "Costa € 1.250,00 al mese. ¦Vedi www.comune.example.it per altro.",
        "RACCOLTA DIFFERENZIATA\n¦Il servizio parte lunedì.",
        "ZONA A\n¦Lunedì; Umido\n¦Martedì; Vetro",
        "Si conferiscono:\n¦- carta\n¦- vetro;\n¦a) pile,\n¦b) farmaci e\n¦c) oli.",
        "umido\n¦vetro\n¦carta",
        "Gli sfalci vanno portati al centro di\nraccolta il sabato.",
        "Gli sfalci vanno portati presso il\nCentro di Raccolta.",
        "Ogni cittadino deve separare i rifiuti\r\nurbani in casa.\r\n¦Poi li espone.",
        "Come prevede l'art.\n191 del decreto.",
        "Il servizio comprende lo smalti-\nmento.",
        "Una riga senza punto\n\n¦che riprende dopo una vuota.",
    ],
)
def test_sentences_start_where_marked(marked):
    text = marked.replace("¦", "")
    sentences = [text[start:end] for start, end in split_sentences(text, ITALIAN)]
    assert sentences == [sentence.strip() for sentence in marked.split("¦")]
