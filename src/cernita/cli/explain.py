import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from cernita.cli.options import AsJson, ModelFolder

if TYPE_CHECKING:
    from cernita.explanation import Explanation


def explain(
    sentence: Annotated[str, typer.Argument(help="The sentence, in quotes.")],
    model: ModelFolder = None,
    as_json: AsJson = False,
) -> None:
    """Show why the model marks what it marks in a sentence."""
    from cernita import explanation
    from cernita.extractor import Extractor
    from cernita.text.words import words_of

    if not words_of(sentence) or len(sentence) > explanation.LONGEST_SENTENCE:
        raise typer.BadParameter(
            f"give a sentence of 1 to {explanation.LONGEST_SENTENCE} characters"
        )
    result = explanation.explain(Extractor.load(model).model, sentence)
    if as_json:
        print(json.dumps(asdict(result), ensure_ascii=False, indent=2))
    else:
        _show(result)


def _show(result: "Explanation") -> None:
    from cernita.cli.terminal import print_table
    from cernita.tagging.tags import TAG_NAMES

    print_table(
        ("word", *TAG_NAMES),
        ([w.word, *(f"{p:.2f}" for p in w.probabilities.values())] for w in result.words),
    )
    print()
    if not result.decisions:
        print("No span came close to being a term.")
        return
    print_table(
        ("span", "score", "outcome", "words that raise (+) or lower (-) its score"),
        (
            (
                decision.mention.term,
                f"{decision.mention.score:.2f}",
                "term" if decision.won else "near miss",
                "  ".join(f"{each.word} {each.effect:+.2f}" for each in decision.influences),
            )
            for decision in result.decisions
        ),
    )
