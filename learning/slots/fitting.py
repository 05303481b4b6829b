"""Trains `best`, from scratch or as a correction of the starter."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from learning.document import Document
from learning.labels import NON_EVENT, UNKNOWN
from learning.metrics import group_folds
from learning.slots.best import BestModel
from learning.slots.context import Context, Scores
from learning.slots.features import sentence_features
from learning.slots.hashing import Bag, Floats, Keys, Vocabulary, hash_strings
from learning.slots.linear import Linear
from learning.slots.naive_bayes import EMNaiveBayes
from learning.slots.network import Network
from learning.slots.paper_features import word_features
from learning.slots.phrases import phrase_keys
from learning.slots.reading import Reading
from learning.slots.svm import fit_svms
from learning.text.parsed import Parsed, parse

P = dict(
    folds=4,
    ce=0.3,
    ct=0.15,
    cs=0.15,
    steps=25,
    alpha=1.5,
    lam=0.0,
    slot_units=16,
    gate_units=32,
    sh=3.0,
    so=3.0,
    sd=3.0,
    gh=5.0,
    go=5.0,
    gd=3.0,
    ssteps=500,
    gsteps=1000,
    pseudo=0.5,
    adapt=10.0,
    byw=0,
    cadapt=1.0,
)


def sentence_hashes(parsed: Parsed, rows: NDArray[np.intp]) -> Keys:
    return phrase_keys(hash_strings([parsed.texts[row] for row in rows.tolist()]))


def untrained() -> BestModel:
    parsed = parse([Document("朝")])
    context = Context(Reading(parsed, {}), Scores(np.zeros((1, 6), np.float32), np.zeros((1, 4), np.float32)))
    slot = np.zeros((context.slot_inputs(slice(None)).shape[-1], 1), np.float32)
    names = list(context.evidence)
    for name, weight in {"own": 2, "log overall": 2, "margins": 0.5, "just before": 1}.items():
        slot[names.index(name)] = weight
    gate = np.zeros((context.gate_inputs(slice(None), np.zeros((1, 4), np.float32)).shape[-1], 3), np.float32)
    gate[0], gate[1], gate[2], gate[5] = (-1.5, 0, 0), (0, 0, -3), (1, 0, 0), (3, 0, 0)
    return BestModel(
        Linear.empty(6),
        Linear.empty(4),
        Network.linear(slot, P["slot_units"]),
        Network.linear(gate, P["gate_units"]),
        np.zeros(0, np.uint32),
        {},
    )


def _folds(parsed: Parsed, labels: NDArray[np.int8]) -> NDArray[np.intp]:
    """Each row's fold. Entries with no labels get the last number, whose model learns from all labels."""
    entries = parsed.entry[labels >= 0]
    fold = np.full(len(parsed.documents), P["folds"])
    fold[entries] = 0
    groups = entries
    if P["byw"]:
        groups = np.array([d.author for d in parsed.documents])[entries]
    for number, (_, test) in enumerate(group_folds(groups, P["folds"])):
        fold[entries[test]] = number
    return fold[parsed.entry]


def _fit_svms(
    bags: list[Bag], labels: NDArray[np.int8], fold: NDArray[np.intp], offsets: Floats, c
) -> tuple[Vocabulary, Floats, Floats]:
    """The weights from all labels, and each row's margins by weights that never saw its entry."""
    rows = np.flatnonzero(labels >= 0)
    known = [bag.where(labels >= 0) for bag in bags]
    vocabulary = Vocabulary.of(known, fewest=2)
    blocks = [vocabulary.block(bag) for bag in bags]
    x = sum((block[rows] for block in blocks[1:]), blocks[0][rows])
    answers = labels[rows]
    trains = fold[rows, None] != np.arange(P["folds"] + 1)
    problems = [
        (answers >= 0, answers != NON_EVENT, P["ce"]),
        (answers != NON_EVENT, answers < UNKNOWN, P["ct"]),
    ]
    problems += [(answers < UNKNOWN, answers == slot, P["cs"]) for slot in range(4)]
    weights = []
    for i, (used, positive, cost) in enumerate(problems):
        signs = np.where(positive[used, None], 1, -1) * np.ones_like(trains[used])
        part = x[used]
        columns, indices = np.unique(part.indices, return_inverse=True) if 0 else renumber(part.indices)
        part = type(part)((part.data, indices, part.indptr), shape=(part.shape[0], len(columns)))
        w = np.zeros((len(vocabulary), trains.shape[1]), np.float32)
        w[columns] = fit_svms(part, signs, c * cost * trains[used], offsets[rows[used], i, None], P["steps"])
        weights.append(w)
    stacked = np.stack(weights, axis=-1)
    margins = offsets.copy()
    for number in range(P["folds"]):
        held = np.flatnonzero(fold == number)
        margins[held] += sum(block[held] @ stacked[:, number] for block in blocks)
    return vocabulary, stacked[:, -1], margins


from learning.text.tokens import renumber


def _fit_words(
    reading: Reading, words: Bag, labels: NDArray[np.int8], fold: NDArray[np.intp], offsets: Floats
) -> tuple[Vocabulary, Floats, Floats]:
    """Naive Bayes over labels, over unlabelled sentences that a cue times, and by EM over the rest."""
    unlabelled = (labels < 0) & reading.parsed.body
    shares = P["pseudo"] * reading.own_slots * unlabelled[:, None]
    timed = (labels >= 0) & (labels < UNKNOWN)
    shares[timed] = np.eye(4)[labels[timed]]
    taught = shares.any(axis=1)
    vocabulary = Vocabulary.of([words.where(taught)], fewest=2)
    x = vocabulary.block(words)
    rest = x[unlabelled & ~taught]
    scores = offsets.copy()
    for number in range(P["folds"] + 1):
        used = taught & ((fold != number) | (number == P["folds"]))
        bayes = EMNaiveBayes(4, P["alpha"], 0.5, P["lam"], max_iter=3).fit_shares(x[used], shares[used], rest)
        weights = (bayes.feature_log_prob_ - bayes.feature_log_prob_.mean(axis=0)).T.astype(np.float32)
        weights *= (x[used].sum(axis=0) > 0)[:, None]
        scores[fold == number] += x[fold == number] @ weights
    return vocabulary, weights, scores


def fit_best(
    parsed: Parsed,
    labels: NDArray[np.int8],
    starter: BestModel | None,
    word_labels: Mapping[str, int],
    progress: Callable[[float], None],
) -> BestModel:
    base = starter or untrained()
    rows = np.flatnonzero(labels >= 0)
    if not len(rows):
        return replace(base, word_labels=word_labels)
    reading, fold = Reading(parsed, word_labels), _folds(parsed, labels)
    features, words = sentence_features(reading), word_features(reading.spellings)
    offsets = base.scores(features, words)
    progress(0.2)
    *svms, margins = _fit_svms(list(features), labels, fold, offsets.margins, P["cadapt"] if starter else 1)
    progress(0.6)
    *bayes, odds = _fit_words(reading, words, labels, fold, offsets.words)
    context = Context(reading, Scores(margins, odds))
    timed = rows[labels[rows] < UNKNOWN]
    one_hot = np.eye(4, dtype=np.float32)
    k = P["adapt"] if starter else 1
    slot_network = base.slot_network.fit(
        np.ascontiguousarray(context.slot_inputs(timed)),
        one_hot[labels[timed]],
        (k * P["sh"], k * P["so"], k * P["sd"]),
        min(P["ssteps"], 100 + len(timed) // 4),
    )
    progress(0.8)
    inputs = context.gate_inputs(rows, slot_network.predict(context.slot_inputs(rows)))
    targets = one_hot[np.maximum(labels[rows] - 3, 0), :3]
    gate_network = base.gate_network.fit(
        np.ascontiguousarray(inputs),
        targets,
        (k * P["gh"], k * P["go"], k * P["gd"]),
        min(P["gsteps"], 100 + len(rows) // 8),
    )
    return BestModel(
        base.svms.plus(*svms),
        base.words.plus(*bayes),
        slot_network,
        gate_network,
        np.unique(sentence_hashes(parsed, rows)),
        word_labels,
    )
