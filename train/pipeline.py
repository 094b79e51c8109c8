"""The stages of training. Each keeps its result in the work folder, and is not run twice."""

import json
from argparse import Namespace
from dataclasses import replace
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from eval.score import score
from train import bridge
from train.articles import partly_british, read_lines, read_polnear, without_copies
from train.bridge import Array, Record
from train.calibrate import confident, considered, fit_confidence
from train.command import log
from train.corpus import Corpus, Labels, no_labels
from train.distil import Lessons, Schedule, student_labels
from train.export import export
from train.files import whole_file
from train.fitting import save
from train.restore import restore
from train.student import Shape, Student
from train.tagger import DEVICE
from train.teacher import Teacher, label, train_teacher, word_vectors
from train.vocabulary import commonest_words

ARTICLES_A_SHARD = 1000
VECTOR_WIDTH = 192
SMALL_SET_WEIGHT = 3  # how much more often the student sees labelled and small corpora
LARGE_SET = 5000


class Pipeline:
    def __init__(self, options: Namespace) -> None:
        self.options = options
        self.work = options.work
        self.work.mkdir(parents=True, exist_ok=True)

    @cached_property
    def development(self) -> Corpus:
        if self.options.dev:
            return Corpus.of(read_lines(self.options.dev))
        return Corpus.of(read_polnear(self.options.polnear, "dev"))

    @cached_property
    def labelled(self) -> list[Record]:
        articles = read_polnear(self.options.polnear, "train") if self.options.polnear else []
        articles += [article for path in self.options.labelled for article in read_lines(path)]
        for path in self.options.tagged:
            articles += [{"text": a["text"], "tokens": a["tokens"]} for a in read_lines(path)]
        return partly_british(articles)

    @cached_property
    def lessons(self) -> Corpus:
        """All that the student learns from: no text that anything is measured on."""
        held_out = self.development.articles + [
            article for path in self.options.held_out for article in read_lines(path)
        ]
        articles = [a | {"weight": SMALL_SET_WEIGHT} for a in self.labelled if "tokens" not in a]
        for path in self.options.unlabelled:
            own = read_lines(path)
            weight = 1 if len(own) >= LARGE_SET else SMALL_SET_WEIGHT
            articles += partly_british([{"text": a["text"], "weight": weight} for a in own])
        kept = without_copies(articles, held_out)
        log.info(
            "%d articles to learn from; %d copies of held-out ones left out",
            len(kept),
            len(articles) - len(kept),
        )
        if not self.options.teachers:  # nothing else would teach the parts of speech
            kept += [a | {"weight": 2 * SMALL_SET_WEIGHT} for a in self.labelled if "tokens" in a]
        return Corpus.of(kept)

    def record(self, name: str, predicted: list[Record]) -> None:
        """Log a model's figures on the development articles, and keep its statements."""
        tallies = score(self.development.articles, predicted)
        log.info("%s: %s", name, ", ".join(f"{n} F1 {t.f1:.1f}" for n, t in tallies.items()))
        lines = "".join(json.dumps(article) + "\n" for article in predicted)
        (self.work / f"{name}.jsonl").write_text(lines)

    def teacher(self, number: int) -> Teacher:
        options, path = self.options, self.work / f"teacher-{number}.pt"
        corpus, seed = Corpus.of(self.labelled), options.seed * 100 + number
        teacher = train_teacher(corpus, options.pretrained, options.teacher_epochs, seed, path)
        self._record_teachers(path.stem, [teacher])
        return teacher

    def _record_teachers(self, name: str, teachers: list[Teacher]) -> None:
        labels = label(teachers, self.development, self.options.pretrained)
        self.record(name, self.development.statements(labels))

    @cached_property
    def teachers(self) -> list[Teacher]:
        teachers = [self.teacher(number) for number in range(self.options.teachers)]
        self._record_teachers("teachers", teachers)
        return teachers

    def _shard(self, first: int) -> Labels:
        articles = self.lessons.articles[first : first + ARTICLES_A_SHARD]
        path = self.work / f"labels-{first // ARTICLES_A_SHARD:03}.npz"
        if not path.exists():
            labels = label(self.teachers, Corpus.of(articles), self.options.pretrained)
            with whole_file(path) as file:
                np.savez_compressed(file, allow_pickle=False, **labels)
            log.info("labelled %d articles", first + len(articles))
        labels = dict(np.load(path))
        bounds = self.lessons.bounds
        if len(labels["role"]) != bounds[first + len(articles)] - bounds[first]:
            raise SystemExit(f"{path}: made from other articles or tokens; use a new --work folder")
        return labels

    def taught(self) -> Labels:
        if not self.options.teachers:
            return no_labels(len(self.lessons.tokens))
        shards = [self._shard(i) for i in range(0, len(self.lessons.articles), ARTICLES_A_SHARD)]
        return {name: np.concatenate([shard[name] for shard in shards]) for name in shards[0]}

    def words(self) -> tuple[Array, Tensor]:
        path = self.work / "words.pt"
        if not path.exists():
            hashes, spellings = commonest_words(self.lessons, self.options.vocabulary)
            vectors = word_vectors(self.options.pretrained, spellings, VECTOR_WIDTH)
            save((torch.from_numpy(hashes.view("i8")), vectors), path)
        signed, vectors = torch.load(path)
        return signed.numpy().view("u8"), vectors

    def first_student(self) -> tuple[Student, Array]:
        """With its vocabulary."""
        options = self.options
        if options.start:
            start = restore(options.start, options.dropout)
            return start.student, start.vocabulary
        vocabulary, vectors = self.words()
        torch.manual_seed(options.seed)
        return Student(Shape(*options.shape), vectors, options.dropout), vocabulary

    def run(self) -> None:
        options, name = self.options, self.options.output.stem
        student, vocabulary = self.first_student()
        student.to(DEVICE)
        lessons = Lessons(self.lessons, self.taught(), vocabulary)
        # With few labels the words keep close to their pretrained places, as most are never seen.
        word_rate = 1.5 if options.teachers else 0.15
        gold_share = 0 if options.teachers else 0.35
        taught = Schedule(options.steps, options.windows, options.rate, word_rate, gold_share)
        schedules = {"taught": taught}
        if options.teachers:
            schedules["finished"] = replace(
                taught, steps=options.gold_steps, rate=options.rate / 30, gold_share=0.25
            )
        for stage, schedule in schedules.items():
            lessons.teach(student, schedule, options.seed, self.work / f"{name}-{stage}.pt")
            labels = student_labels(student, self.development, vocabulary)
            self.record(f"{name}-{stage}", self.development.statements(labels))
        self._ship(student, vocabulary)

    def _ship(self, student: Student, vocabulary: Array) -> None:
        output, least = self.options.output, self.options.least_confidence
        draft = self.work / f"{output.stem}-uncalibrated.model"
        export(student, vocabulary, np.zeros(bridge.EVIDENCE), 0, draft)
        predicted = considered(draft, self.development.articles)
        self.record(f"{output.stem}-quantised", predicted)
        weights = fit_confidence(self.development.articles, predicted)
        self.record(f"{output.stem}-calibrated", confident(predicted, weights, least))
        export(student, vocabulary, weights, least, output)
