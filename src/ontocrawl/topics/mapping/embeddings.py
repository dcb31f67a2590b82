"""Maps words to topics with MiniLM, if the `embeddings` extra is installed."""

import os
from collections.abc import Sequence
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from ontocrawl.errors import OntocrawlError
from ontocrawl.extras import require_extra
from ontocrawl.store.dialect import batches
from ontocrawl.topics.mapping.similarity import Matrix
from ontocrawl.topics.mapping.tree import TopicTree, Weights

#: A model's name on the Hugging Face hub, a folder, or `off`.
VARIABLE = "ONTOCRAWL_EMBEDDINGS"
DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
LIBRARIES = ("onnxruntime", "tokenizers", "huggingface_hub")
FILES = ("onnx/model.onnx", "tokenizer.json")
LONGEST_TEXT, BATCH = 96, 64
#: The cosine from which a text begins to be of a topic, and at which it surely is.
UNRELATED, SAME = 0.3, 0.65
MOST_TOPICS = 3


def chosen_model() -> str | None:
    """Return the embedding model to use, or None if the extra is missing or switched off."""
    chosen = os.environ.get(VARIABLE, "").strip()
    if chosen.lower() == "off":
        return None
    if not chosen:
        return DEFAULT_MODEL if all(map(find_spec, LIBRARIES)) else None
    for library in LIBRARIES:
        require_extra("embeddings", library, VARIABLE)
    return chosen


class Embeddings:
    """Maps texts to their nearest topics by sentence embeddings."""

    def __init__(self, tree: TopicTree, model: str) -> None:
        self._tree, self._model = tree, model
        #: The topics' vectors, which take a while to make, and so are kept with the index.
        self.known: Matrix | None = None
        self._found: dict[str, Weights] = {}

    @cached_property
    def vectors(self) -> Matrix:
        if self.known is None:
            self.known = self._embed([", ".join(synonyms) for synonyms in self._tree.synonyms])
            self.known += self._embed(self._tree.names)
            self.known /= np.linalg.norm(self.known, axis=1, keepdims=True)
            self.known[list(self._tree.broad)] = 0
        return self.known

    def topics(self, texts: Sequence[str]) -> list[Weights]:
        """Return the topics nearest to each text, with weights from 0 to 1."""
        if new := [text for text in dict.fromkeys(texts) if text not in self._found]:
            weights = np.minimum((self._embed(new) @ self.vectors.T - UNRELATED) / (SAME - UNRELATED), 1)
            for text, row in zip(new, weights, strict=True):
                self._found[text] = {int(at): float(row[at]) for at in np.argsort(-row)[:MOST_TOPICS] if row[at] > 0}
        return [self._found[text] for text in texts]

    def _embed(self, texts: Sequence[str]) -> Matrix:
        tokenizer, session = _loaded(self._model)
        parts = []
        for batch in batches(texts, BATCH):
            tokens = tokenizer.encode_batch([text.encode(errors="replace").decode() for text in batch])
            ids, mask = np.array([one.ids for one in tokens]), np.array([one.attention_mask for one in tokens])
            given = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
            states = session.run(None, {needed.name: given[needed.name] for needed in session.get_inputs()})[0]
            parts.append((states * mask[:, :, None]).sum(1))
        summed = np.concatenate(parts)
        return np.asarray(summed / np.linalg.norm(summed, axis=1, keepdims=True), np.float32)


@cache
def _loaded(model: str) -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Padding, Tokenizer, Truncation

    try:
        weights, vocabulary = (_file(model, name) for name in FILES)
        tokenizer = Tokenizer.from_file(vocabulary)
        tokenizer.padding, tokenizer.truncation = Padding(), Truncation(max_length=LONGEST_TEXT)
        session = onnxruntime.InferenceSession(weights, providers=["CPUExecutionProvider"])
    except Exception as error:  # these libraries share no class of errors
        raise OntocrawlError(
            f'the embedding model "{model}" can\'t be loaded ({str(error).strip().partition(chr(10))[0]}); '
            f"set {VARIABLE} to a folder with {' and '.join(FILES)}, or to off"
        ) from error
    return tokenizer.compile(), session


def _file(model: str, name: str) -> str:
    folder = Path(model).expanduser()
    if folder.is_dir() or folder.is_absolute() or model.startswith("."):
        return str(folder / name if (folder / name).exists() else folder / Path(name).name)
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    held = try_to_load_from_cache(model, name)  # so that only the first use needs the network
    return held if isinstance(held, str) else str(hf_hub_download(model, name))
