from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import Any, ClassVar, Protocol, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

class _Mesh(Protocol):
    @property
    def vertices(self) -> Any: ...

class _Cloud(Protocol):
    @property
    def points(self) -> Any: ...

_Path = Union[str, PathLike[str]]
_ShapeLike = Union[Shape, ArrayLike, _Mesh, _Cloud]
_Doubles = NDArray[np.float64]

class Error(Exception): ...
class InputError(Error, ValueError): ...
class UsageError(Error, ValueError): ...
class DatabaseError(Error, OSError): ...
class BusyError(DatabaseError): ...

class Shape:
    points: _Doubles
    normals: _Doubles
    triangles: NDArray[np.uint32]
    colors: NDArray[np.uint8]
    unit: float | None
    sensor: _Doubles | None
    width: int
    def __init__(self, points: _ShapeLike, triangles: ArrayLike | None = ..., *,
                 normals: ArrayLike | None = ..., unit: float | str | None = ...,
                 sensor: ArrayLike | None = ..., colors: ArrayLike | None = ...) -> None: ...
    @staticmethod
    def from_depth(depth: ArrayLike, intrinsics: Sequence[float], depth_scale: float, *,
                   colors: ArrayLike | None = ...) -> Shape: ...

class Source:
    path: PathLike[str]
    name: str

def read_scan(path: _Path, *, intrinsics: Sequence[float] | None = ..., camera: _Path | None = ...,
              depth_scale: float | None = ..., mask: _Path | None = ..., label: int | None = ...,
              max_points: int = ..., max_triangles: int = ..., rectified: bool = ...,
              unit: float | str | None = ..., color: _Path | None = ...) -> Shape: ...
def read_parts(path: _Path) -> dict[str, Shape]: ...
def write_shape(path: _Path, shape: _ShapeLike, *, ascii: bool = ...) -> None: ...
def find_sources(paths: Sequence[_Path], *, exclude: Sequence[str] = ...) -> list[Source]: ...
def make_part(family: str, member: int = ...) -> Shape: ...
def simulate_scan(model: _ShapeLike, *, noise: float = ..., seed: int = ...,
                  sensor_kind: str | None = ...) -> tuple[Shape, _Doubles]: ...
def simulate_scene(models: Sequence[_ShapeLike], *,
                   seed: int = ...) -> tuple[Shape, list[_Doubles]]: ...

class Describer:
    name: str
    def describe(self, shape: _ShapeLike, *,
                 samples: int = ...) -> tuple[_Doubles, NDArray[np.float32]]: ...

class SpinImageDescriber(Describer):
    def __init__(self, *, keypoints: int = ..., support: float = ..., width: int = ...,
                 height: int = ...) -> None: ...

class PairHistogramDescriber(Describer):
    def __init__(self, *, keypoints: int = ...) -> None: ...

class ViewGradientDescriber(Describer): ...
class Surf3dDescriber(Describer): ...
class ShellDescriber(Describer): ...

class Evidence:
    explained: float
    misfit: float
    foreign: float
    residual: float
    noise: float
    seen: float
    covered: float
    violated: float
    rough: float
    smooth: float
    outlined: float
    firmness: float

class Symmetry:
    point: _Doubles
    axis: _Doubles
    order: int

class Recognition:
    model: str
    metadata: dict[str, str]
    score: float
    probability: float
    scan_from_model: _Doubles | None
    scale: float
    evidence: Evidence
    symmetries: list[Symmetry]

class Substitute:
    model: str
    metadata: dict[str, str]
    scan_from_model: _Doubles
    scale: float
    dimensions: _Doubles
    query_dimensions: _Doubles
    deviation: float
    largest_deviation: float

class Identification:
    match: bool
    differs: bool
    substitutes: list[Substitute]
    ambiguous: bool
    cut_short: bool
    reason: str
    results: list[Recognition]
    rivals: int
    unit_ratio: float | None

class SurfaceRegion:
    kind: str
    place: _Doubles
    model_place: _Doubles
    area: float
    depth: float

class Deviation:
    min: float
    max: float
    rms: float
    tolerance: float
    within: float
    scanned: float
    noise: float
    facet_error: float
    regions: list[SurfaceRegion]
    foreign: list[SurfaceRegion]
    unscanned: list[SurfaceRegion]
    surface: Shape
    distances: NDArray[np.float32]
    def write(self, path: _Path) -> None: ...

class Inspection(Identification):
    outcome: str
    deviation: Deviation | None

class Detection(Recognition):
    id: int | None
    indices: NDArray[np.uint32]
    rivals: list[Recognition]
    visible: float
    covered_by: list[int]
    covariance: NDArray[np.float64]

class Detections:
    results: list[Detection]
    cut_short: bool
    reason: str

class SearchResult:
    model: str
    metadata: dict[str, str]
    score: float
    verified: bool

class ClassResult:
    label: str
    score: float
    model: str

class Classification:
    match: bool
    likeness: float
    threshold: float
    results: list[ClassResult]

class Correspondence:
    first: _Doubles
    second: _Doubles
    score: float

class Matching:
    correspondences: list[Correspondence]
    second_from_first: _Doubles | None
    scale: float
    neighbours: list[str]

class ModelInfo:
    name: str
    source_path: str
    points: int
    triangles: int
    diameter: float
    unit: float | None
    metadata: dict[str, str]

class FileStatus:
    ADDED: ClassVar[FileStatus]
    UPDATED: ClassVar[FileStatus]
    UNCHANGED: ClassVar[FileStatus]
    SUPERSEDED: ClassVar[FileStatus]
    PRUNED: ClassVar[FileStatus]
    FAILED: ClassVar[FileStatus]
    MOVED: ClassVar[FileStatus]
    PASSED_OVER: ClassVar[FileStatus]
    KEPT: ClassVar[FileStatus]
    name: str
    value: int

class FileOutcome:
    path: str
    model: str
    status: FileStatus
    cause: str

class Recognizer:
    def __init__(self, path: _Path | None = ..., *, method: str | None = ..., threads: int = ...,
                 progress: Callable[[str, int, int], object] | None = ...) -> None: ...
    def identify(self, scan: _ShapeLike, *, top: int = ..., among: Sequence[str] | None = ...,
                 where: dict[str, str] = ..., any_scale: bool = ...,
                 guess: tuple[str, ArrayLike] | None = ...,
                 time_budget: float | None = ...,
                 min_probability: float = ...) -> Identification: ...
    def inspect(self, scan: _ShapeLike, *, model: str | None = ..., tolerance: float | None = ...,
                min_scanned: float = ..., among: Sequence[str] | None = ...,
                where: dict[str, str] = ...) -> Inspection: ...
    def substitutes(self, query: _ShapeLike, *, top: int = ..., among: Sequence[str] | None = ...,
                    where: dict[str, str] = ...) -> list[Substitute]: ...
    def measure(self, scan: _ShapeLike, model: str, scan_from_model: ArrayLike) -> Recognition: ...
    def detect(self, scene: _ShapeLike, *, among: Sequence[str] | None = ...,
               where: dict[str, str] = ..., time_budget: float | None = ...,
               min_probability: float = ..., order: str = ...) -> Detections: ...
    def search(self, query: _ShapeLike | str, *, top: int = ..., among: Sequence[str] | None = ...,
               where: dict[str, str] = ..., wanted: Sequence[str] = ...,
               unwanted: Sequence[str] = ...) -> list[SearchResult]: ...
    def duplicates(self, *, among: Sequence[str] | None = ...,
                   where: dict[str, str] = ...) -> list[list[ModelInfo]]: ...
    def match(self, first: _ShapeLike, second: _ShapeLike) -> Matching: ...
    def add_model(self, name: str, model: _ShapeLike, *, metadata: dict[str, str] = ...,
                  replace: bool = ...) -> None: ...
    def add_models(self, models: Mapping[str, _ShapeLike], *, replace: bool = ...) -> None: ...
    def index(self, paths: Sequence[_Path] | Sequence[Source], *, unit: float | str | None = ...,
              metadata: _Path | None = ..., like: _Path | None = ..., parts: bool = ...,
              replace: bool = ..., prune: bool = ...,
              exclude: Sequence[str] = ..., library: _Path | None = ...,
              reread: bool = ...) -> list[FileOutcome]: ...
    def follow_moves(self, sources: Sequence[Source]) -> None: ...
    def remove_models(self, names: Sequence[str]) -> None: ...
    def set_metadata(self, name: str, metadata: dict[str, str]) -> None: ...
    def merge(self, parts: Sequence[_Path], *, replace: bool = ...) -> list[str]: ...
    def models(self) -> list[ModelInfo]: ...
    def model(self, name: str) -> Shape: ...
    def refresh(self) -> bool: ...

class Classifier:
    def __init__(self, recognizer: Recognizer, labels: dict[str, str], *, neighbours: int = ...,
                 svm: bool = ..., threshold: float | None = ...) -> None: ...
    def classify(self, shape: _ShapeLike) -> Classification: ...

class Tracker:
    def __init__(self, recognizer: Recognizer, *, hidden_frames: int = ...) -> None: ...
    def track(self, frame: _ShapeLike, *, world_from_camera: ArrayLike | None = ...,
              among: Sequence[str] | None = ..., where: dict[str, str] = ...,
              time_budget: float | None = ..., min_probability: float = ...,
              order: str = ...) -> Detections: ...
    def reset(self) -> None: ...

class TaughtView:
    scan_from_model: _Doubles | None
    reason: str

class TaughtModel:
    model: Shape
    views: list[TaughtView]
    missing_sides: list[str]

def teach(views: Sequence[_ShapeLike], *,
          camera_poses: Sequence[ArrayLike] | None = ...) -> TaughtModel: ...
