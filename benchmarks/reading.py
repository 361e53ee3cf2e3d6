"""Reading PubMed XML and Web of Science text, with authors and references, against the usual libraries."""

import gzip
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import COMPARISON, comparison, data_folder, measure, print_table, pubmed_files


def with_jatlas(paths):
    from jatlas.readers import read_all

    def run():
        found = read_all(paths)
        return [sum(len(getattr(records, table)) for records in found) for table in ("articles", "references")]

    return run


def with_pubmed_parser(paths):
    """It reads a file on one core, so each file gets a process, which keeps the records that it read."""
    import multiprocessing

    import pubmed_parser

    def count(path, answers):
        parsed = pubmed_parser.parse_medline_xml(path, author_list=True, reference_list=True)
        articles = [article for article in parsed if not article["delete"]]
        answers.put((len(articles), sum(len(article["references"]) for article in articles)))

    def run():
        context = multiprocessing.get_context("fork")
        answers = context.SimpleQueue()
        others = [context.Process(target=count, args=(path, answers)) for path in paths[1:]]
        for process in others:
            process.start()
        count(paths[0], answers)
        for process in others:
            process.join()
        return [sum(column) for column in zip(*(answers.get() for _ in paths), strict=True)]

    return run


def with_metaknowledge(paths):
    """It parses a field when asked, so ask for the fields that jatlas reads. Each core takes a share of the files."""
    import multiprocessing
    import os

    import metaknowledge

    metaknowledge.VERBOSE_MODE = False

    def count(share, answers):
        records = [record for path in share for record in metaknowledge.RecordCollection(path, quietStart=True)]
        for record in records:
            for tag in "SO", "J9", "PY", "TI", "AB", "DE", "ID", "AF", "C1", "OI", "DI":
                record.get(tag)
        answers.put((len(records), sum(len(record.get("CR") or ()) for record in records)))

    def run():
        context, cores = multiprocessing.get_context("fork"), min(os.cpu_count(), len(paths))
        answers = context.SimpleQueue()
        others = [context.Process(target=count, args=(paths[core::cores], answers)) for core in range(1, cores)]
        for process in others:
            process.start()
        count(paths[::cores], answers)
        for process in others:
            process.join()
        return [sum(column) for column in zip(*(answers.get() for _ in range(cores)), strict=True)]

    return run


def compared(work: str, peer: str, theirs, paths: list[Path], target: str = "5×") -> list[str]:
    ours, other = measure(with_jatlas, paths), measure(theirs, paths, peer=True, warm_up=False)
    (articles, references), (their_articles, their_references) = ours.value, other.value
    if their_articles != articles or abs(their_references - references) > references / 100:
        raise RuntimeError(f"{peer} read {other.value} articles and references, and jatlas {ours.value}")
    return comparison(f"{work}: {articles:,} articles, {references:,} references", peer, other, ours, target)


def rows() -> Iterator[list[str]]:
    files = pubmed_files()
    largest = max(files, key=lambda file: file.stat().st_size)
    yield compared(f"Reading {len(files)} files of PubMed XML", "pubmed_parser", with_pubmed_parser, files)
    yield compared("Reading one file of PubMed XML", "pubmed_parser", with_pubmed_parser, [largest])
    with tempfile.TemporaryDirectory() as folder:
        # metaknowledge reads no gzip.
        for packed in (data_folder() / "archaeology").glob("*.txt.gz"):
            Path(folder, packed.stem).write_bytes(gzip.decompress(packed.read_bytes()))
        texts = sorted(Path(folder).iterdir())
        work = f"Reading {len(texts)} files of Web of Science text"
        yield compared(work, "metaknowledge", with_metaknowledge, texts, "8×")


def main() -> None:
    print_table(COMPARISON, rows())


if __name__ == "__main__":
    main()
