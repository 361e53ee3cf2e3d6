"""A list of subjects and a portfolio to practise with, both derived from the sample's own records."""

from pathlib import Path

import polars as pl

# A journal gets each subject whose pattern is in its title. The many others are left for `catalog` to judge.
TITLE_PATTERNS = {
    "Anaesthesia": "ana?esth",
    "Anatomy": "anatom|morpholog|histochem",
    "Biochemistry": "bioch[ei]m|biological chemistry",
    "Cancer": "cancer|oncol",
    "Cardiology": "cardio|heart",
    "Cell biology": r"\bcell\b|cytol",
    "Dentistry": "dental|dentist|odont",
    "Dermatology": "dermatol",
    "Endocrinology": "endo[ck]rin|hormon",
    "Gastroenterology": "gastroenter|digestive",
    "General medicine": "medical (journal|association)|internal medicine",
    "Genetics": "genetic",
    "Gynaecology": "gyna?ecol|obstet",
    "Haematology": "ha?ematol",
    "Health services": "hospital|health",
    "Immunology": "immunol",
    "Microbiology": "mi[ck]robiol|bacteriol",
    "Nephrology and urology": r"nephro|\burolog",
    "Neurology": "neurol|neurosc",
    "Nursing": "nurs",
    "Nutrition": "nutrition",
    "Ophthalmology": "ophthalm",
    "Orthopaedics": "orthop",
    "Otolaryngology": "laryng",
    "Paediatrics": "pa?ediatr",
    "Parasitology": "parasit",
    "Pathology": r"\bpatholog",
    "Pharmacology": "pharma",
    "Physiology": r"\bphysiol",
    "Psychiatry": "psychiatr",
    "Psychology": "psycholog",
    "Radiology": "radiol|roentgen|nuclear medicine",
    "Respiratory medicine": "respirat|pneumol",
    "Rheumatology": "rheumat",
    "Surgery": "surg|chirurg",
    "Veterinary medicine": "veterin",
    "Virology": "virol",
}


def practice_files(records: Path) -> dict[str, str]:
    """Each file's text by its name."""
    articles = pl.read_parquet(records)
    title = pl.col("journal").str.to_lowercase()
    named = [pl.when(title.str.contains(pattern)).then(pl.lit(name)) for name, pattern in TITLE_PATTERNS.items()]
    journals = articles.unique("nlm_id", maintain_order=True)
    subjects = journals.select("journal", "nlm_id", subjects=pl.concat_str(named, separator="; ", ignore_nulls=True))
    on_diabetes = articles.filter(pl.col("mesh").str.contains("Diabetes Mellitus"))
    return {
        "subjects.csv": subjects.filter(pl.col("subjects") != "").write_csv(),
        "portfolio.csv": on_diabetes.select("pmid").write_csv(),
    }
