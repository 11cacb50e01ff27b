"""Measure how well a language is read: phoneme error, sentence ends, and each rule group's part.

    python scripts/evaluate_reading.py DATA SCORER --lang en [--peer] [--groups] [--show N]

DATA holds `reading/*.jsonl` (cases with `id`, `lang`, `text` and `spoken`) and `sentences.jsonl`
(cases with `sentences`). SCORER is the Python file that compares readings by their phonemes.
A third of each set, chosen by a hash of the id, is held out: `--show` never prints those cases.
"""

import argparse
import importlib.util
import json
import sys
import zlib
from collections.abc import Collection
from itertools import accumulate
from pathlib import Path
from types import ModuleType
from typing import Any

from piperprep import prepare

Case = dict[str, Any]


def load_scorer(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location("scorer", path)
    if not spec or not spec.loader:
        raise SystemExit(f"{path} is not a Python file")
    sys.modules["scorer"] = scorer = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(scorer)
    return scorer


def load_sets(data: Path, code: str) -> dict[str, list[Case]]:
    sets = {}
    for path in [*sorted(data.glob("reading/*.jsonl")), *data.glob("sentences.jsonl")]:
        cases = map(json.loads, path.read_text(encoding="utf-8").splitlines())
        if own := [case for case in cases if case["lang"].partition("-")[0] == code]:
            sets[path.stem] = own
    return sets


def is_held_out(case: Case) -> bool:
    return zlib.crc32(case["id"].encode()) % 3 == 0


def our_system(scorer: ModuleType, skip: Collection[str] = ()) -> Any:
    return scorer.System(
        lambda text, lang: [prepare(text, lang, skip_rules=skip).spoken],
        lambda text, lang: len(prepare(text, lang, skip_rules=skip).sentences),
    )


def print_figures(
    scorer: ModuleType, sets: dict[str, list[Case]], peers: list[str], show: int
) -> None:
    systems = {"piperprep": our_system(scorer)} | {name: scorer.load_system(name) for name in peers}
    print(f"{'error % (exact %)':24}{'cases':>6}{'all':>16}{'tuning':>16}{'held out':>16}")
    for name, cases in sets.items():
        for label, system in systems.items():
            results = [scorer.score_case(system, case) for case in cases]
            tuning = [result for result in results if not is_held_out(result.case)]
            held_out = [result for result in results if is_held_out(result.case)]
            figures = map(scorer.summarise, (results, tuning, held_out))
            row = "".join("{error:8.2f} ({exact:5.1f})".format(**part) for part in figures)
            print(f"{name if label == 'piperprep' else '  ' + label:24}{len(cases):6}{row}")
            if show and label == "piperprep":
                print(scorer.report("  tuning", tuning, by_kind=False, show=show))


def print_sentence_ends(cases: list[Case]) -> None:
    """Compare where sentences start, counting only letters and digits up to each start."""

    def letters(text: str) -> int:
        return sum(map(str.isalnum, text))

    false = missed = total = 0
    for case in cases:
        true = set(accumulate(map(letters, case["sentences"][:-1])))
        later = prepare(case["text"], case["lang"]).sentences[1:]
        found = {letters(case["text"][: s.segments[0].words[0].span[0]]) for s in later}
        false += len(found - true)
        missed += len(true - found)
        total += len(true)
    print(f"\nsentence ends inside paragraphs: {total} true, {false} false, {missed} missed")


def print_groups(scorer: ModuleType, sets: dict[str, list[Case]]) -> None:
    tags = {case["lang"] for cases in sets.values() for case in cases}
    groups = set.intersection(*({rule.group for rule in prepare("", tag).rules} for tag in tags))
    print(f"\n{'error % without':16}" + "".join(f"{name:>13}" for name in sets))
    for skip in [[], *([group] for group in sorted(groups))]:
        system = our_system(scorer, skip)
        results = ([scorer.score_case(system, case) for case in cases] for cases in sets.values())
        errors = "".join(f"{scorer.summarise(part)['error']:13.2f}" for part in results)
        print(f"{''.join(skip) or '(nothing)':16}{errors}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("scorer", type=Path)
    parser.add_argument("--lang", default="en", help="a language code, without a region")
    parser.add_argument("--peer", action="store_true", help="add raw Piper and loudness-tts")
    parser.add_argument("--groups", action="store_true", help="switch off each rule group in turn")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="list the N worst cases")
    args = parser.parse_args()
    sets = load_sets(args.data, args.lang)
    if not sets:
        parser.error(f"{args.data} has no cases in {args.lang!r}")
    scorer = load_scorer(args.scorer)
    print_figures(scorer, sets, ["raw", "loudness"] if args.peer else [], args.show)
    if "sentences" in sets:
        print_sentence_ends(sets["sentences"])
    if args.groups:
        print_groups(scorer, sets)


if __name__ == "__main__":
    main()
