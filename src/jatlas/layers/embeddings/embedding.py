"""Run a model over texts, and keep each text's vector so that it is computed once."""

import hashlib
import io
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import polars as pl

from jatlas.errors import InputError
from jatlas.layers.embeddings.model_files import ModelFiles
from jatlas.layers.text.word_vectors import Vectors, unit_vectors
from jatlas.runtime.cache_folder import private_folder
from jatlas.runtime.whole_files import draft_of
from jatlas.runtime.workers import LOCAL
from jatlas.text.boilerplate import bare_abstract, bare_title

TOKENS = 128
"""The title and the start of the abstract say what an article is about, and the time grows with the length."""
CHARACTERS = 8 * TOKENS
TEXTS_AT_ONCE = 32
TEXTS_KEPT = 1_000_000

_KNOWN = pl.Schema({"key": pl.Binary, "vector": pl.Binary})


def text_to_embed(texts: pl.DataFrame) -> pl.Series:
    """Title and abstract, or the keywords in the place of both. Null where there is none of them."""
    field = {name: pl.col(name) if name in texts.columns else pl.lit(None, pl.String) for name in ("title", "abstract")}
    parts = bare_title(field["title"]).replace("", None), bare_abstract(field["abstract"]).replace("", None)
    text = pl.concat_str(parts, separator=". ", ignore_nulls=True).replace("", None)
    if "keywords" in texts.columns:
        text = text.fill_null(pl.col("keywords").list.join(", ").replace("", None))
    return texts.select(text=text.str.head(CHARACTERS)).to_series()


def embed(model: ModelFiles, texts: list[str]) -> Vectors:
    """A vector of length 1 for each text. Nothing is kept, so this is the call for manuscripts."""
    return _as_vectors([vector for part in LOCAL.map(_runner(model), _parts(texts), "Embedding") for vector in part])


def embed_with_cache(model: ModelFiles, texts: list[str]) -> Vectors:
    """Like `embed`. What is done is kept even if the call is cancelled."""
    keys = [hashlib.blake2b(text.encode(errors="replace"), digest_size=16).digest() for text in texts]
    known = _recalled(model)
    vectors = dict(known.filter(pl.col("key").is_in(pl.Series(keys, dtype=pl.Binary).implode())).rows())
    lacking = {key: text for key, text in zip(keys, texts, strict=True) if key not in vectors}
    try:
        parts = LOCAL.map(_runner(model), _parts(list(lacking.values())), "Embedding articles") if lacking else ()
        vectors.update(zip(lacking, (vector for part in parts for vector in part), strict=True))
    finally:
        if lacking:
            _keep(
                model, pl.concat([known, pl.DataFrame([list(vectors), list(vectors.values())], _KNOWN, orient="col")])
            )
    return _as_vectors([vectors[key] for key in keys])


def _parts(texts: list[str]) -> list[list[str]]:
    return [texts[start : start + TEXTS_AT_ONCE] for start in range(0, len(texts), TEXTS_AT_ONCE)]


def _as_vectors(packed: list[bytes]) -> Vectors:
    return np.frombuffer(b"".join(packed), np.float16).reshape(len(packed), -1).astype(np.float32)


@lru_cache(maxsize=1)
def _runner(model: ModelFiles) -> Callable[[list[str]], list[bytes]]:
    import onnxruntime
    from tokenizers import Tokenizer, Truncation

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4  # The texts are spread over the cores instead.

    def vector(text: str) -> bytes:
        # One text at a time: a quantised model scales a batch as a whole, so its companions would change a vector.
        ids = np.array([tokenizer.encode(text).ids], np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        tokens = np.atleast_2d(session.run(None, {name: given[name] for name in wanted})[0][0])
        pooled = tokens[:1] if model.pools_first_token else tokens.mean(axis=0, keepdims=True)
        return unit_vectors(pooled).astype(np.float16).tobytes()

    try:
        editable = Tokenizer.from_file(str(model.tokenizer))
        editable.truncation, editable.padding = Truncation(max_length=TOKENS), None
        tokenizer = editable.compile()
        session = onnxruntime.InferenceSession(model.network, options, providers=["CPUExecutionProvider"])
        wanted = [each.name for each in session.get_inputs()]
        vector("A trial.")
    except Exception as error:  # ONNX Runtime's errors share no narrower root.
        problem = f"this is no model of sentence embeddings that jatlas can run ({str(error)[:200]})."
        raise InputError(model.name, problem, remedy="Download it again, or choose another <model>.") from error
    return lambda texts: [vector(text) for text in texts]


def _cache_file(model: ModelFiles) -> Path:
    return private_folder("embeddings") / f"{model.checksum}-{TOKENS}.zip"


def _recalled(model: ModelFiles) -> pl.DataFrame:
    with suppress(Exception), ZipFile(_cache_file(model)) as archive:  # Its checksum shows any damage.
        return pl.read_parquet(archive.read("vectors"))
    return _KNOWN.to_frame()


def _keep(model: ModelFiles, known: pl.DataFrame) -> None:
    latest = known.unique("key", keep="last", maintain_order=True).tail(TEXTS_KEPT)
    with suppress(OSError), draft_of(_cache_file(model)) as draft, ZipFile(draft, "w") as archive:
        latest.write_parquet(content := io.BytesIO(), compression="uncompressed")
        archive.writestr("vectors", content.getbuffer())
