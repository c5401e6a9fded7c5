"""What the text rules need to know about a language."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Language:
    code: str
    function_words: frozenset[str] = frozenset()
    """No term starts or ends with one, and a line that ends with one goes on."""
    abbreviations: frozenset[str] = frozenset()
    """Their full stop ends no sentence."""
    closing_abbreviations: frozenset[str] = frozenset()
    """Their full stop ends a sentence only before a capital."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ITALIAN = Language(
    code="it",
    function_words=_set(
        """il lo la i gli le l un uno una di d a ad da in con su per tra fra e ed o od oppure
        ovvero nonché ma che cui del dello della dei degli delle dell al allo alla ai agli alle all
        dal dallo dalla dai dagli dalle dall nel nello nella nei negli nelle nell col coi sul sullo
        sulla sui sugli sulle sull è si se come presso"""
    ),
    abbreviations=_set(
        """art artt n nn nr num co par lett cap capp all tab fig pag pagg p pp sez vol tit prot reg
        rep rif cod cat cl fasc doc mod ord det del delib circ dir dec decr lgs dlgs legs leg lgt
        l d dm dl dpr dpcm lr rd sig sigg dott dr ing arch avv geom rag prof on gent egr spett ill
        ssa tel cell fax loc fraz prov v vd cfr es cd c ca sig.ra dott.ssa p.zza s ss st uff amm
        soc coop ass cass civ pen sent cons cost gazz suppl ediz max min tot rev agg c.d n.b
        p.iva c.f d.lgs d.l d.m d.p.r d.p.c.m l.r r.d d.g.r d.c.c g.u t.u p.es"""
    ),
    closing_abbreviations=_set("ecc etc segg seg gg mm ii smi kg km mq mc lt mt succ sett"),
)

_LANGUAGES = {language.code: language for language in (ITALIAN,)}


def language_for(code: str) -> Language:
    """The rules of a language, or neutral ones where it has none."""
    return _LANGUAGES.get(code) or Language(code)
