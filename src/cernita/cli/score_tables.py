"""What `evaluate` shows to people."""

from collections.abc import Sequence

from cernita.cli.terminal import print_table
from cernita.evaluation.report import Report


def show_reports(reports: Sequence[Report], kinds: Sequence[str]) -> None:
    print_table(
        ["system", *(f"{kind} {measure}" for kind in kinds for measure in ("P", "R", "F1"))],
        (
            [r["system"] + " *" * ("published_in" in r)]
            + [f"{value:.3f}" for kind in kinds for value in r[kind].values()]
            for r in reports
        ),
    )
    if source := reports[-1].get("published_in"):
        print(f"* Copied from {source}, not measured on this gold.")
    _section(
        ["system", "recall on seen terms", "recall on unseen terms"],
        [
            [r["system"]]
            + [f"{r[side]['recall']:.3f} of {r[side]['mentions']}" for side in ("seen", "unseen")]
            for r in reports
            if "seen" in r
        ],
    )
    _section(
        ["system", "F1", "95% interval", f"less {reports[0]['system']}", "95% interval", "p"],
        [_uncertainty(r, kind) for r in reports for kind in r.get("f1_intervals", ())],
    )
    _section(
        ["system", "error", "count", "commonest (found → gold)"],
        [
            [r["system"], kind, str(errors["count"]), _examples(errors["examples"])]
            for r in reports
            for kind, errors in r.get("errors", {}).items()
        ],
    )


def _section(header: list[str], rows: list[list[str]]) -> None:
    if rows:
        print()
        print_table(header, rows)


def _uncertainty(report: Report, kind: str) -> list[str]:
    row = [report["system"], kind, "{:.3f} to {:.3f}".format(*report["f1_intervals"][kind])]
    if test := report.get("against_first", {}).get(kind):
        interval = "{:+.3f} to {:+.3f}".format(*test["interval"])
        row += [f"{test['difference']:+.3f}", interval, f"{test['p_value']:.3f}"]
    return row


def _examples(counts: dict[str, int]) -> str:
    return "\n".join(f"{count} × {example}" for example, count in counts.items())
