"""Slow and obvious versions of counting, weighing and searching."""

import math
import unicodedata
from collections import Counter
from itertools import groupby

import numpy as np
import Stemmer

from jatlas.text.words import STOP_WORDS


def words(text):
    text = unicodedata.normalize("NFKC", text or "").lower()
    runs = ("".join(run) for inside, run in groupby(text, lambda c: unicodedata.category(c)[0] in "LMN") if inside)
    stem = Stemmer.Stemmer("english").stemWord
    return [stem(run) for run in runs if any(map(str.isalpha, run)) and run not in STOP_WORDS]


def count(title=None, abstract=None, keywords=None, mesh=None):
    """Counts by (is_mesh, term)."""
    stems = 2 * words(title) + words(abstract) + [word for keyword in keywords or () for word in words(keyword)]
    headings = {form for heading in mesh or () for form in (heading, heading.split("/")[0])}
    return Counter([(False, stem) for stem in stems] + [(True, heading) for heading in headings])


def weigh(articles, about=0.022, otherwise=0.013):
    df = Counter(term for article in articles for term in article)
    return [
        {
            term: math.sqrt(math.log(len(articles) / df[term]))
            / (1 + (otherwise / about) ** (k - 1) * math.exp((about - otherwise) * article.total()))
            for term, k in article.items()
        }
        for article in articles
    ]


def similarities(weighted):
    return np.array([[sum(a[term] * b[term] for term in a.keys() & b.keys()) for b in weighted] for a in weighted])


def nearest(products, n):
    """(query, rank, document, score) from a dense matrix; the earlier document wins a tie."""
    return [
        (query, rank, document, row[document])
        for query, row in enumerate(products)
        for rank, document in enumerate(np.argsort(-row, kind="stable")[:n], 1)
        if row[document] > 0
    ]
