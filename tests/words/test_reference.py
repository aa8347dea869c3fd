"""The core and the plain Python twin give equal answers on random dictionaries and rules."""

from itertools import islice

import pytest
from hypothesis import given

from ladderlab import LadderlabError, LadderlabWarning, words
from ladderlab.reference import words as reference
from marks import examples
from random_words import all_strings, setups, some_strings, twin


def ends(graph, length):
    lengths = range(99) if graph.rules.add_remove else [length]
    return [word for word in graph.levels if len(reference.letters(word)) in lengths]


@given(setups())
def test_searches_between_two_words_agree(setup):
    dictionary, rules, length, rng = setup
    graph = twin(dictionary, rules)
    possible = ends(graph, length)
    for avoided in 0, len(possible) // 4:
        pair = rng.choices(possible, k=2)
        avoid = set(rng.sample(possible, avoided)) - set(pair)
        options = {"dictionary": dictionary, "rules": rules, "avoid": avoid or None}
        ladder = words.solve(*pair, **options)
        assert (ladder and list(ladder)) == graph.solve(*pair, avoid)
        assert words.hint(*pair, **options) == graph.hint(*pair, avoid)
        assert words.count_shortest(*pair, **options) == graph.count_shortest(*pair, avoid)
        ours, theirs = words.all_shortest(*pair, **options), graph.all_shortest(*pair, avoid)
        assert list(map(list, islice(ours, 200))) == list(islice(theirs, 200))


@examples(25)
@given(setups())
def test_neighbors_are_exactly_the_words_that_verify_takes_as_a_step(setup):
    dictionary, rules, _, rng = setup
    graph, options = twin(dictionary, rules), {"dictionary": dictionary, "rules": rules}
    word = rng.choice(list(graph.levels))
    expected = [other for other in graph.levels if reference.is_step(word, other, rules)]
    assert list(words.neighbors(word, **options)) == graph.neighbors(word) == expected
    assert [other for other in dictionary if words.verify([word, other], **options)] == expected


@examples(15)
@given(setups(most_words=45))
def test_surveys_and_distances_agree(setup):
    dictionary, rules, length, rng = setup
    graph, options = twin(dictionary, rules), {"dictionary": dictionary, "rules": rules}
    assert words.survey(length, **options).to_dict() == reference.survey(graph, length)
    pairs = [tuple(rng.choices(ends(graph, length), k=2)) for _ in range(20)]
    assert words.distances(pairs, **options).tolist() == graph.distances(pairs)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(
    "listed",
    [
        some_strings("abcde", 5, 600),
        some_strings("ab", 12, 900),
        [
            *all_strings([chr(0x4E00 + n) for n in range(40)], 2)[:200],
            *some_strings("abcdefghijklmnopqrstuvwxyz", 2, 80),
        ],
    ],
    ids=["thick", "stringy", "hubs"],
)
def test_sweeps_from_many_words_agree_with_single_searches(listed, threads):
    dictionary = words.Dictionary(listed)
    pairs = [(a, b) for a in listed for b in listed]
    steps = words.distances(pairs, dictionary=dictionary, threads=threads)
    ladders = (words.solve(*pair, dictionary=dictionary) for pair in pairs[::97])
    assert steps[::97].tolist() == [ladder.steps if ladder else -1 for ladder in ladders]
    survey = words.survey(len(listed[0]), dictionary=dictionary, threads=threads)
    assert survey.diameter == steps.max() == survey.longest.steps
    assert survey.distance_counts[1:] == tuple(
        (steps == n + 1).sum() // 2 for n in range(steps.max())
    )


@given(setups())
def test_verdicts_agree(setup):
    dictionary, rules, _, rng = setup
    graph, listed = twin(dictionary, rules), list(dictionary)
    ladder = [rng.choice(listed)]
    for _ in range(rng.randrange(6)):
        near = graph.neighbors(ladder[-1]) or listed
        ladder.append(rng.choice([rng.choice(near), rng.choice(listed), ladder[-1] + "z"]))
    start, target = (rng.choice([ladder[end], listed[0], None]) for end in (0, -1))
    ladder, partial = rng.choice([ladder] * 7 + [[]]), rng.random() < 0.3
    allowed = dictionary.up_to(rng.choice([dictionary.common_level, 1000]))
    typed = [rng.choice([word, f" {word.upper()}"]) for word in ladder]
    verdict = words.verify(
        typed, start=start, target=target, partial=partial, dictionary=allowed, rules=rules
    )
    expected = reference.faults(
        ladder, start, target, list(allowed), rules, partial=partial, kept_out=listed
    )
    assert list(verdict.words) == ladder
    assert [(fault.kind, fault.index) for fault in verdict.faults] == expected


@examples(15)
@given(setups(most_words=18))
def test_the_pool_is_every_fit_pair_and_scores_agree(setup):
    dictionary, rules, length, rng = setup
    graph, common_level = twin(dictionary, rules), dictionary.common_level
    fit = list(reference.fit_pairs(graph, length, common_level))
    pars = dict(zip(fit, graph.distances(fit), strict=True))
    par = rng.choice([*pars.values(), 1])
    expected = [pair for pair in fit if pars[pair] == par]
    options = {"length": length, "par": par, "dictionary": dictionary, "rules": rules, "seed": 1}
    with pytest.raises(LadderlabError, match="puzzle"):
        words.puzzles(len(expected) + 1, **options)
    dealt = words.puzzles(len(expected), **options) if expected else ()
    assert sorted(tuple(sorted([each.start, each.target])) for each in dealt) == expected
    for each in dealt[:10]:
        assert each.score == reference.score(graph, each.start, each.target, common_level)


@examples(15)
@given(setups(most_words=27))
def test_puzzles_from_a_vocabulary_agree(setup):
    dictionary, rules, length, rng = setup
    graph, common_level = twin(dictionary, rules), dictionary.common_level
    vocabulary = rng.sample(list(dictionary), 1 + len(dictionary) * 2 // 3)
    plain = reference.within(graph, vocabulary)
    agreed = {"dictionary": dictionary, "rules": rules, "vocabulary": vocabulary}
    fit = list(reference.vocabulary_pairs(graph, length, common_level, vocabulary, vocabulary))
    pars = dict(zip(fit, plain.distances(fit), strict=True))
    par = rng.choice([*pars.values(), 1])
    expected = [pair for pair in fit if pars[pair] == par]
    # Asked for more, the words are a spelling list, which common words may beat.
    beatable = list(reference.vocabulary_pairs(graph, length, 0, vocabulary, vocabulary))
    if most := list(plain.distances(beatable)).count(par):
        with pytest.warns(LadderlabWarning, match=f"only {most} of"):
            words.puzzles(most + 1, length=length, par=par, **agreed)
    else:
        with pytest.raises(LadderlabError, match=r"puzzle|no words"):
            words.puzzles(1, length=length, par=par, **agreed)
    if expected:
        dealt = words.puzzles(len(expected), length=length, par=par, seed=1, **agreed)
        assert sorted(tuple(sorted([each.start, each.target])) for each in dealt) == expected
        for each in dealt[:10]:
            assert list(each.solution) == plain.solve(each.start, each.target)
            assert each.score == reference.score(plain, each.start, each.target, common_level)
        start = expected[0][0]
        partners = {word for pair in expected if start in pair for word in pair} - {start}
        dealt = words.puzzles(len(partners), start=start, par=par, seed=1, **agreed)
        assert {each.target for each in dealt} == partners


@examples(20)
@given(setups(most_words=45))
def test_answers_to_a_chosen_pair_in_a_vocabulary_agree(setup):
    dictionary, rules, length, rng = setup
    graph = twin(dictionary, rules)
    vocabulary = rng.sample(list(dictionary), 1 + len(dictionary) // 2)
    for _ in range(10):
        pair = rng.choices(ends(graph, length), k=2)
        expected = reference.plain_answer(graph, *pair, vocabulary)
        if expected and len(expected) > 1:
            found = words.Puzzle.between(
                *pair, vocabulary=vocabulary, dictionary=dictionary, rules=rules
            )
            assert list(found.solution) == expected
