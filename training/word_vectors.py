"""Rebuild the shipped word vectors, by which a slot's words find their neighbours in other languages.

Each of the commonest words is encoded by itself with a multilingual sentence model, and the vectors are reduced to
their first principal components. It needs `pip install torch transformers wordfreq`, and downloads the model.
"""

from pathlib import Path

import numpy as np

from ontocrawl.text.folding import key

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TABLE = Path(__file__).parent.parent / "src/ontocrawl/text/data/vectors.npz"
#: How many words of each language are taken. Where spellings fold alike, the earlier language has the word.
WORDS = {"en": 22_000} | dict.fromkeys(("de", "fr", "es"), 6000) | dict.fromkeys(("it", "pt", "nl"), 4000)
WORDS |= dict.fromkeys(("ru", "pl", "sv", "ja", "zh", "ko"), 2500)
#: English lists have the commonest words of other languages too, so only this many go before those languages.
SURELY_ENGLISH = 12_000
DIMENSIONS, BATCH = 96, 512


def common_words() -> dict[str, str]:
    """Return each word as it is written, by its folded form."""
    from wordfreq import top_n_list

    lists = {language: top_n_list(language, count) for language, count in WORDS.items()}
    english = lists.pop("en")
    words: dict[str, str] = {}
    for word in (*english[:SURELY_ENGLISH], *(word for own in lists.values() for word in own), *english):
        if word.isalpha() and len(word) > 1 and " " not in key(word):
            words.setdefault(key(word), word)
    return words


def encoded(words: list[str]) -> np.ndarray:
    import torch
    from transformers import AutoModel, AutoTokenizer

    pieces, model = AutoTokenizer.from_pretrained(MODEL)(words)["input_ids"], AutoModel.from_pretrained(MODEL).eval()
    vectors = np.zeros((len(words), model.config.hidden_size), np.float32)
    for length in set(map(len, pieces)):  # batches of one length need no padding
        places = [at for at, own in enumerate(pieces) if len(own) == length]
        for batch in (places[at : at + BATCH] for at in range(0, len(places), BATCH)):
            with torch.inference_mode():
                vectors[batch] = model(torch.tensor([pieces[at] for at in batch])).last_hidden_state.mean(1).numpy()
    return vectors


def main() -> None:
    words = common_words()
    vectors = encoded(list(words.values()))
    vectors -= vectors.mean(0)
    spreads, axes = np.linalg.eigh(vectors.T @ vectors)
    # Half whitened, so that the first few components don't drown the rest.
    reduced = vectors @ (axes[:, -DIMENSIONS:] / spreads[-DIMENSIONS:] ** 0.25)
    reduced /= np.abs(reduced).max(1, keepdims=True)
    TABLE.parent.mkdir(exist_ok=True)
    spelled = np.frombuffer("\n".join(words).encode(), np.uint8)
    np.savez(TABLE, words=spelled, vectors=np.round(127 * reduced).astype(np.int8))
    print(f"{len(words):,} words")


if __name__ == "__main__":
    main()
