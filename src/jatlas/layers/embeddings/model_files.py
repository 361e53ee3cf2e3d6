"""Find a language model's files: in a folder, or on the Hugging Face hub."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from jatlas.errors import InputError, JatlasError
from jatlas.runtime.cache_folder import private_folder
from jatlas.runtime.progress import progress
from jatlas.runtime.whole_files import checksum, file_checksum

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"

_NETWORKS = ("model_quantized.onnx", "model_quint8_avx2.onnx", "model.onnx")
"""The quantised forms come first. They are about twice as fast, and rank journals as well."""
_EXAMPLE = f"Give <model> one that has tokenizer.json and an ONNX file, such as {DEFAULT_MODEL}."


@dataclass(frozen=True)
class ModelFiles:
    name: str
    network: Path
    tokenizer: Path
    pools_first_token: bool
    """Otherwise a text is the mean of its tokens."""
    checksum: str


def find_model(name: str) -> ModelFiles:
    """`name` is a folder, or a model on the hub, which is downloaded once."""
    if not all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub"))):
        raise JatlasError("The layer meaning needs more libraries.", 'Install jatlas again, as ".[meaning]".')
    if (folder := Path(name).expanduser()).is_dir():
        model = _files(name, lambda file: folder / file if (folder / file).is_file() else None)
        if model is None:
            raise InputError(name, "this folder holds no model that jatlas can run.", remedy=_EXAMPLE)
        with suppress(OSError):
            (private_folder("models") / model.checksum).write_text(str(folder.resolve()), "utf-8")
        return model
    if model := _files(name, _from_hub(name, download=False)) or _files(name, _from_hub(name, download=True)):
        return model
    raise JatlasError(f'The model "{name}" has no ONNX file or no tokenizer.json on the hub.', _EXAMPLE)


def find_again(name: str, expected: str) -> ModelFiles:
    """The very model that an atlas was built with. The atlas does not tell its folder, so the cache remembers that."""
    with suppress(OSError, ValueError):
        folder = (private_folder("models") / expected).read_text("utf-8")
        name = folder if Path(folder).is_dir() else name
    if (model := find_model(name)).checksum != expected:
        raise JatlasError(f'The model "{name}" has changed since the atlas was built. Build it again.')
    return model


def _files(name: str, get: Callable[[str], Path | None]) -> ModelFiles | None:
    pooling = get("1_Pooling/config.json")  # First, or a download that broke off would seem whole without it.
    network = next(filter(None, (get(folder + file) for folder in ("onnx/", "") for file in _NETWORKS)), None)
    if network is None or (tokenizer := get("tokenizer.json")) is None:
        return None
    try:
        first_token = bool(pooling and json.loads(pooling.read_bytes()).get("pooling_mode_cls_token"))
        identity = f"{file_checksum(network)} {file_checksum(tokenizer)} {first_token}"
    except (OSError, ValueError, AttributeError) as error:
        raise InputError(name, f"the model's files cannot be read ({error}). Download them again.") from error
    return ModelFiles(name, network, tokenizer, first_token, checksum(identity.encode()))


def _from_hub(name: str, download: bool) -> Callable[[str], Path | None]:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError, RemoteEntryNotFoundError

    def get(file: str) -> Path | None:
        try:
            with progress("Fetching the model"):
                return Path(hf_hub_download(name, file, local_files_only=not download))
        except (EntryNotFoundError, OSError, ValueError) as error:
            # A mirror answers with a bare 404, which the client reports as a failed connection.
            answer = getattr(error.__cause__, "response", None)
            if not download or isinstance(error, RemoteEntryNotFoundError) or getattr(answer, "status_code", 0) == 404:
                return None
            raise JatlasError(
                f'"{name}" is no folder, and no model of that name could be downloaded from huggingface.co.',
                "Check the name and your connection, or give <model> a folder that holds the model.",
            ) from error

    return get
