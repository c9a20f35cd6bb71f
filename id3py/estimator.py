"""ID3 as a scikit-learn classifier: a shell that hands X and y to the one learner."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import _safe_indexing, check_array, check_consistent_length, column_or_1d
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted, validate_data

from .data.doubts import is_continuous
from .data.feature import Feature
from .data.frames import DataFrame, cells_of, is_frame, series_in
from .data.given import GivenNumbers, plain_value
from .data.roles import ByColumn, by_position
from .data.series import Series
from .data.table import Table, table_of_cells
from .data.values import Value, cell_text, parse_number
from .learn.criteria import CRITERIA
from .learn.importance import importances
from .learn.options import (
    Book,
    CriterionName,
    Forced,
    MajorityTie,
    Missing,
    Pruning,
    Ranges,
    make_options,
)
from .learn.sampling import Sample
from .learn.training import Training
from .messages import DataError, Message, warn, warn_of
from .rows.frames import Columns, frame_columns
from .tree.model import Tree

Array = np.ndarray[Any, Any]
INPUT_ROLES = ("category", "number", "ignored")
MOST_WEIGHT = 2**53  # above this, a float cannot hold every whole number


class ID3Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """An ID3 decision tree, with one branch for each value. X may hold strings and gaps.

    The parameters are those of `id3py.fit`. None stands for the default, or the `book`'s choice;
    `prune=False` turns a book's pruning off. After `fit`, the `Tree` is in `tree_`.
    """

    tree_: Tree
    classes_: Array

    def __init__(
        self,
        *,
        book: Book | None = None,
        criterion: CriterionName | None = None,
        majority_tie: MajorityTie | None = None,
        empty_branches: bool | None = None,
        missing: Missing | None = None,
        min_share: float | None = None,
        ranges: Ranges | None = None,
        force: Forced | None = None,
        max_depth: int | None = None,
        min_rows: float | None = None,
        min_gain: float | None = None,
        prune: Pruning | Literal[False] | None = None,
        validation: Table | DataFrame | None = None,
        validation_share: float | None = None,
        confidence: float | None = None,
        seed: int | None = None,
        roles: ByColumn = None,
        spellings: ByColumn = None,
    ) -> None:
        self.book = book
        self.criterion = criterion
        self.majority_tie = majority_tie
        self.empty_branches = empty_branches
        self.missing = missing
        self.min_share = min_share
        self.ranges = ranges
        self.force = force
        self.max_depth = max_depth
        self.min_rows = min_rows
        self.min_gain = min_gain
        self.prune = prune
        self.validation = validation
        self.validation_share = validation_share
        self.confidence = confidence
        self.seed = seed
        self.roles = roles
        self.spellings = spellings

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """A row of weight 3 counts as three rows, and one of weight 0 is left out."""
        chosen = {name: value for name, value in self.get_params().items() if value is not None}
        roles, spellings = chosen.pop("roles", None), chosen.pop("spellings", None)
        if self.prune is False:
            chosen["prune"] = None
        options = make_options(**chosen)

        X, has_names = _as_given(X), is_frame(X)
        validate_data(self, X, y, skip_check_array=True)
        labels = np.asarray(y)  # scikit-learn's own way is slow, and makes floats of nullable types
        if labels.ndim != 1:
            labels = column_or_1d(labels, warn=True)
        check_consistent_length(X, labels)
        classes = Series(_class_name(y), labels, "categories")
        self.classes_ = _classes(classes)
        weights = None
        if sample_weight is not None:
            weights = _weights(sample_weight, len(labels))
            kept = np.flatnonzero(weights)
            X, weights = _safe_indexing(X, kept), weights[kept]
            classes = Series(classes.name, labels[kept], "categories")

        table = _table(series_in(X), classes, roles, spellings)
        _warn_of_doubts(table)
        rows = None if weights is None else Sample.weighted(weights.tolist())
        self.tree_ = Training(table, options, rows).checked().tree
        self._criterion, self._has_names = options.criterion, has_names
        return self

    def predict(self, X: Any) -> Array:
        """The class of each row."""
        columns = self._columns(X)
        in_tree_order = self.classes_[self._places(self.tree_.target.values)]
        return in_tree_order.take(self.tree_.class_places(columns))

    def predict_proba(self, X: Any) -> Array:
        """The class shares where each row ends, in the order of `classes_`."""
        columns, tree = self._columns(X), self.tree_
        answers = self._places(tree.target.values).take(tree.class_places(columns))
        shares = np.zeros((len(answers), len(self.classes_)))
        shares[:, self._places(list(tree.root.counts))] = tree.shares(columns)
        # In an even vote, the tree's answer is raised by the last bit, so that `argmax` finds it.
        (even,) = np.nonzero(shares.argmax(axis=1) != answers)
        shares[even, answers[even]] = np.nextafter(shares[even].max(axis=1), 1)
        return shares

    @property
    def feature_importances_(self) -> Array:
        """Each column's share of the impurity that the tree's splits take away."""
        check_is_fitted(self)
        found = importances(self.tree_, CRITERIA[self._criterion].impurity)
        return np.array(found[:-1])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.string = True
        return tags

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "tree_")

    def _columns(self, X: Any) -> Columns:
        check_is_fitted(self)
        X = _as_given(X)
        features = self.tree_.features
        columns = frame_columns(X, features) if is_frame(X) and self._has_names else None
        if columns is None:
            validate_data(self, X, reset=False, skip_check_array=True)
            columns = Columns(features, dict(zip(features, series_in(X))), [])
        for column, series in columns.given.items():
            if column and column.role == "category" and column.name in self.tree_.used:
                _check_kind(column, series)
        return columns

    def _places(self, labels: Sequence[Value]) -> Array:
        """Where these of the tree's classes stand in `classes_`."""
        place = {plain_value(label): at for at, label in enumerate(self.classes_.tolist())}
        return np.fromiter(map(place.__getitem__, labels), dtype=np.intp, count=len(labels))


def _as_given(X: Any) -> Any:
    """A DataFrame as it is; anything else as an array whose numbers have not become text."""
    if is_frame(X):
        return X
    if isinstance(X, list | tuple):
        X = np.array(X, dtype=object)
    checked = check_array(X, dtype=None, ensure_all_finite=False, input_name="X")
    return X if np.ma.isMaskedArray(X) else checked  # the check takes off the mask, and so the gaps


def _class_name(y: Any) -> str:
    return cell_text(getattr(y, "name", None)) or "y"


def _classes(labels: Series) -> Array:
    """The different labels in order. `np.unique` would sort every row, which is slow for text."""
    values, codes = labels.coded
    if None in values:
        row = codes.index(values.index(None)) + 1
        raise DataError("no_label", place=Message("place.row", row=row))
    classes: Array = labels.source[[codes.index(code) for code in range(len(values))]]
    if not all(isinstance(label, str) for label in classes):
        kind = type_of_target(np.repeat(classes, 2), "y")  # it warns if most labels are unique
        if kind not in ("binary", "multiclass"):
            raise DataError("label_type", kind=kind)
    return np.sort(classes)


def _warn_of_doubts(table: Table) -> None:
    warn_of(table.notices, about_class=False)
    classes = table.classes
    if not isinstance(classes.values[0], str) and is_continuous(classes, len(table)):
        warn(Message("notice.y_continuous", count=len(classes.values), rows=len(table)))


def _check_kind(column: Feature, series: Series) -> None:
    """Refuse codes for a category that was fitted on words, and words for one fitted on codes."""
    given = [value for value in series.coded[0] if value is not None]
    if not given or any(map(column.knows, given)):
        return
    if _are_numbers(given) != _are_numbers(column.values):
        raise DataError("other_kind", column=column.name, found=given, known=column.values)


def _are_numbers(values: Sequence[Value]) -> bool:
    return all(parse_number(str(value)) for value in values)


def _weights(sample_weight: Any, count: int) -> Array:
    weights: Array = np.asarray(sample_weight, dtype=float)
    if weights.ndim == 0:
        weights = np.full(count, weights)
    if weights.shape != (count,):
        raise DataError("weights_shape", shape=str(weights.shape), count=count)
    if not np.isfinite(weights).all() or (weights < 0).any() or not weights.any():
        raise DataError("bad_weights")
    if weights.sum() > MOST_WEIGHT:
        raise DataError("huge_weights")
    return weights


def _table(columns: list[Series], classes: Series, roles: ByColumn, spellings: ByColumn) -> Table:
    """X's columns, and then the class. An array's are x0, x1 ..., as in scikit-learn."""
    if not any(column.name for column in columns):
        for at, column in enumerate(columns):
            column.name = f"x{at}"
    while classes.name in [column.name for column in columns]:
        classes.name += "_"
    cells = cells_of([*columns, classes])
    inputs = replace(cells, columns=cells.columns[:-1])
    stated = by_position(inputs, roles, "roles", INPUT_ROLES)
    by_name = {cells.columns[at].name: role for at, role in stated.items()}
    for text in inputs.columns:
        if isinstance(text.spellings, GivenNumbers):
            text.role = "number"  # as in scikit-learn, even if it only holds 0 and 1
    return table_of_cells(cells, cells.columns[-1].name, by_name, None, spellings)
