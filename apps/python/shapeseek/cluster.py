"""Indexes a large library on a Dask cluster: shards that share one vocabulary, then a merge."""

import hashlib
import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Optional, Union

from distributed import Client

from shapeseek._core import FileOutcome, InputError, Recognizer, Source, find_sources

AnyPath = Union[str, os.PathLike[str]]
Namesakes = list[Source]


def index(client: Client, database: AnyPath, paths: Sequence[AnyPath], *,
          unit: Union[float, str, None] = None, sample_size: int = 500,
          shard_size: int = 200, exclude: Sequence[str] = ()) -> list[FileOutcome]:
    """Like Recognizer.index(), with the new files shared among the workers.

    Workers must see the files and the database's folder under the same paths as the caller. A new
    database learns its vocabularies here, from `sample_size` files, and keeps them. The shard of a
    worker that dies is finished by another, and the same call finishes one that was interrupted.
    """
    if min(sample_size, shard_size) < 1:
        raise ValueError("a sample and a shard need at least one file each")
    database = Path(database).absolute()
    recognizer = Recognizer(database)
    sources = find_sources([Path(path).absolute() for path in paths], exclude=exclude)
    if database.exists():
        recognizer.follow_moves(sources)
    stored = {model.name for model in recognizer.models()} if database.exists() else set()
    groups = _by_name(sources)

    # The files of stored models mostly need no more than a hash.
    local = stored or {group[0].name for group in _sample(groups, sample_size)}
    outcomes = recognizer.index([s for s in sources if s.name in local], unit=unit)
    groups = [group for group in groups if group[0].name not in local]
    if not groups:
        return outcomes

    folder = database.with_name(database.name + ".shards")
    folder.mkdir(exist_ok=True)
    shards = {}
    for start in range(0, len(groups), shard_size):
        files = [source for group in groups[start:start + shard_size] for source in group]
        shards[folder / _shard_name(files)] = files
    futures = [client.submit(_index_shard, shard, files, database, unit, bool(stored), pure=False)
               for shard, files in shards.items()]
    for future in futures:
        outcomes += future.result()

    refused = recognizer.merge(list(shards))
    shutil.rmtree(folder)
    if refused:
        raise InputError(f"another writer has meanwhile taken the names {refused}")
    order = {os.fspath(source.path): place for place, source in enumerate(sources)}
    return sorted(outcomes, key=lambda outcome: order[outcome.path])


def _index_shard(shard: Path, files: list[Source], like: Path,
                 unit: Optional[Union[float, str]], has_library: bool) -> list[FileOutcome]:
    # Dask already runs one task on each core.
    return Recognizer(shard, threads=1).index(files, like=like, unit=unit,
                                              library=like if has_library else None)


def _by_name(sources: list[Source]) -> list[Namesakes]:
    """Files that compete for a name stay together, so that the first wins as in a single run."""
    groups: dict[str, Namesakes] = {}
    for source in sources:
        groups.setdefault(source.name, []).append(source)
    return list(groups.values())


def _sample(groups: list[Namesakes], count: int) -> list[Namesakes]:
    """Spread over the files' sizes, which say more about variety than their names do."""
    ordered = sorted((group for group in groups if os.path.isfile(group[0].path)),
                     key=lambda group: os.path.getsize(group[0].path))
    count = min(count, len(ordered))
    return [ordered[(2 * i + 1) * len(ordered) // (2 * count)] for i in range(count)]


def _shard_name(files: list[Source]) -> str:
    """The same for the same files, so that a later call takes up this shard and no other."""
    paths = b"\0".join(os.fsencode(source.path) for source in files)
    return hashlib.sha256(paths).hexdigest()[:16] + ".db"
