"""Which of a domain's concepts lack words in a language, and the form that a translator fills in."""

import textwrap
from collections.abc import Iterator

from ontocrawl.domain.loading.compiling import WrittenDomain
from ontocrawl.domain.loading.word_files import FOLDER, NO_WORDS, language_code

#: A note names this many concepts, and a form's remarks are this wide.
NAMED, WIDTH = 5, 118

_INSTRUCTIONS = """\
# Save this in the domain's folder as {folder}/{language}.txt, or add it to that file.
# After each concept, write the words that pages in your language use for it, with commas between them.
# Capitals, accents and a plural "s" don't matter. Write {no_words} if a concept needs no words of your language.
#   profesor(a|es)       also profesora and profesores
#   [ayuda|beca] de      either word
#   investig*, *tagung   any ending, any beginning
#   !sala de congresos   not within these words
"""


def gaps(written: WrittenDomain) -> Iterator[str]:
    """Yield a note for each language of the domain in which some concepts have no words."""
    for language in sorted(written.spec.words.keys() - {"en"}):
        if lacking := _lacking(written, language):
            names = ", ".join(lacking[:NAMED]) + ", ..." * bool(lacking[NAMED:])
            share = f"{len(lacking)} of {len(written.spec.concepts)} concepts"
            yield f"{language} has no words for {share}: {names}; `ontocrawl domain words` lists them"


def form_for(written: WrittenDomain, tag: str) -> str:
    """Return a word file with an empty entry for each concept that a language lacks, under the concept's synonyms.

    Raise OntocrawlError if `tag` names no language.
    """
    language = language_code(tag)
    if not (lacking := _lacking(written, language)):
        return f"# No concept lacks words in {language}.\n"
    entries = [_INSTRUCTIONS.format(folder=FOLDER, language=language, no_words=NO_WORDS)]
    for name in lacking:
        remark = textwrap.wrap(", ".join(written.spec.concepts[name]), WIDTH, break_on_hyphens=False)
        entries.append("".join(f"# {line}\n" for line in remark) + f"{name}:\n")
    return "\n".join(entries)


def _lacking(written: WrittenDomain, language: str) -> list[str]:
    return [name for name in written.spec.concepts if name not in written.spec.words.get(language, ())]
