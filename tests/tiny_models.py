"""A real BERT, small enough to train in seconds, and sentences for it to learn."""

import string

LINES = [
    "Porta il [[vetro]] al [[centro di raccolta]].",
    "Il [[centro di raccolta]] apre alle ore 18.",
    "La seduta è tolta alle ore 18.",
    "Il [[percolato]] va drenato.",
    "Le [[utenze domestiche]] e non domestiche. {{utenze non domestiche}}",
    "Il [[termovalorizzatore]] non accetta il [[vetro]].",
]
PIECES = "il al di centro raccolta vetro utenze domestiche termo ##valo ##rizza ##tore"


def write_lines(path):
    path.write_text("\n".join(LINES * 20), encoding="utf-8")
    return path


def write_encoder(folder):
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    letters = string.ascii_letters + string.digits + "è"
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *".,'[]", *letters]
    vocabulary += [*(f"##{letter}" for letter in letters), *PIECES.split()]
    numbers = {piece: number for number, piece in enumerate(vocabulary)}
    tokenizer = BertTokenizer(vocab=numbers, do_lower_case=False)
    tokenizer.backend_tokenizer.enable_truncation(2)  # As some published tokenizers are saved.
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=64,
    )
    BertModel(config).save_pretrained(folder)
    return folder
