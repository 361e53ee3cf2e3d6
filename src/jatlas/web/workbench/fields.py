"""What the screens call each option."""

import jatlas
from jatlas.settings import DEFAULTS
from jatlas.web.forms import Field, as_choices

MAP = Field(
    "map", "What to map", choices={"published": "The journals of my records", "cited": "The sources that they cite"}
)
YEARS = Field("years", "Years", "Empty keeps all.", example="such as 2010-2020")
READING = (
    MAP,
    YEARS,
    Field("types", "Types of document", "Empty keeps all.", example="such as article, review"),
    Field("min_articles", "Fewest articles", "For a journal to be mapped.", "whole", example="from the data"),
    Field("min_citations", "Fewest citations", "For a cited source to be mapped.", "whole", example="from the data"),
)
"""These decide what is read, and so belong to the check as well."""

LAYERS = (Field("layers", "Layers"), Field("weights", "Weights of the layers"))
"""Their form is a table, with a tick and a weight for each layer."""

GROUPING = (
    Field(
        "resolution",
        "Resolution",
        "Higher gives more and smaller communities.",
        "number",
        example=f"{DEFAULTS.resolution:g}",
    ),
    Field("communities", "Method", choices={"leiden": "Leiden", "louvain": "Louvain", "vos": "VOS"}),
    Field("seed", "Seed", "For communities, layout and shuffles.", "whole", example=str(DEFAULTS.seed)),
)
MEASURES = (
    Field("normalisation", "Normalisation", choices={"jaccard": "Jaccard", "association": "Association strength"}),
    Field("counting", "Counting", choices={"full": "Full", "fractional": "Fractional"}),
    Field(
        "fusion",
        "Fusion",
        choices={"adaptive": "Adaptive", "snf": "SNF, as Baccini et al. ran it", "cdp": "CDP, as they printed it"},
    ),
    Field("k", "Neighbours in the fusion", kind="whole", example=str(DEFAULTS.k)),
    Field("iterations", "Iterations", "Of SNF and CDP.", "whole", example=str(DEFAULTS.iterations)),
    Field(
        "distance",
        "Distances for correlations",
        choices={"similarity": "The similarities", "complement": "1 minus each", "rows": "Between rows"},
    ),
    Field("shuffles", "Shuffles", "In the test of agreement; 0 skips it.", "whole", example="by size"),
    Field("estimate_pmra", "Estimate pmra’s rates", "From the MeSH headings.", "flag"),
)
COMPUTING = (
    Field("model", "Language model", "A name on the Hugging Face hub. It adds the layer “meaning”.", example="none"),
    Field("scheduler", "Dask scheduler", "The address of a cluster that is to do the heavy work.", example="none"),
    Field("exact", "Exact search", "For nearest articles. Slow past 40,000 articles.", "flag"),
)
METHODS = (*GROUPING, *MEASURES, *COMPUTING)

AS_PUBLISHED = Field("as_published", "Published formulas", "Rank each layer as its paper does.", "flag")
MAPPED = Field("mapped", "Only the journals on the map", kind="flag")
LINKS = Field("links", "Links for each journal", kind="whole", example="as jatlas sees fit")


def layer(atlas: jatlas.Atlas, label: str) -> Field:
    return Field("layer", label, choices={"": "All layers together"} | as_choices(atlas.layers))


def community(atlas: jatlas.Atlas) -> Field:
    labels = {str(number): label for number, label in atlas.communities.filter("linked")["community", "label"].rows()}
    return Field("community", "Show", choices={"": "All communities"} | labels)
