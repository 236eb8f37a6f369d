"""`skiff batch` as a stage of Ray Data. Every node needs this package."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any
from urllib.parse import urlsplit

import pyarrow as pa
import ray
from ray.data import Dataset
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from ._block import run_block
from ._turns import TurnKeeper

__all__ = ["browse"]

_FIELDS = pa.schema(
    {
        "url": pa.string(),
        "depth": pa.int64(),
        "source": pa.string(),
        "attempts": pa.int64(),
        "final_url": pa.string(),
        "http_status": pa.int64(),
        "title": pa.string(),
        "error": pa.struct({"kind": pa.string(), "message": pa.string()}),
        "content": pa.large_string(),
        "result": pa.large_string(),
        "links": pa.list_(pa.string()),
        "log": pa.string(),
        "notice": pa.string(),
    }
)

# These belong to the stage, or would differ from block to block.
_REFUSED_FLAGS = {
    *("-o", "--output", "--input-format", "--input-encoding", "--url-column", "--script", "--depth"),
    *("--sitemap", "--turns-fd", "--share-session", "--profile-dir", "--cookie-jar"),
}


def _as_work(rows: pa.Table, url_column: str) -> pa.Table:
    if url_column not in rows.column_names:
        raise ValueError(f"there is no column {url_column!r} among {rows.column_names}; pass url_column")
    sources = pa.nulls(len(rows), pa.string())
    return pa.table({"url": rows[url_column], "source": sources, "input": rows.to_struct_array()})


def _whole_text(value: Any) -> Any:
    """Arrow refuses the lone surrogates that a page's text may hold."""
    if isinstance(value, dict):
        return {key: _whole_text(each) for key, each in value.items()}
    return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace") if isinstance(value, str) else value


def _visit(
    work: pa.Table, *, arguments: list[str], script: str | None, url_column: str, depth: int, keeper: Any
) -> pa.Table:
    inputs = work["input"].to_pylist() if script is not None else [None] * len(work)
    rows = [row or {url_column: url} for url, row in zip(work["url"].to_pylist(), inputs, strict=True)]
    records = run_block(rows, arguments, script, lambda method, *given: ray.get(getattr(keeper, method).remote(*given)))
    for record, source in zip(records, work["source"].to_pylist(), strict=True):
        result = record["result"]
        record.update(depth=depth, source=source, result=None if result is None else json.dumps(result))
    return pa.Table.from_pylist(list(map(_whole_text, records)), _FIELDS).append_column("input", work["input"])


def _host(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2].removeprefix("www.")


def _new_links(level: Dataset, seen: sqlite3.Connection, batch_size: int) -> Iterator[pa.Table]:
    """The work of the next depth."""

    def is_new(url: str) -> bool:
        return seen.execute("INSERT OR IGNORE INTO seen VALUES (?)", [url.partition("#")[0]]).rowcount == 1

    for page in level.select_columns(["url", "final_url"]).iter_rows():
        is_new(page["url"])
        is_new(page["final_url"] or "")
    columns = level.select_columns(["url", "depth", "links", "input"])
    for pages in columns.iter_batches(batch_size=batch_size, batch_format="pyarrow"):
        found = [
            {"url": link, "source": page["url"], "input": None}
            for page in pages.drop_columns("input").to_pylist()
            for link in page["links"] or []
            # A link that redirects to another site has left this one.
            if (page["depth"] == 0 or _host(link) == _host(page["url"])) and is_new(link)
        ]
        if found:
            schema = pa.schema({"url": pa.string(), "source": pa.string(), "input": pages["input"].type})
            yield pa.Table.from_pylist(found, schema)


def browse(
    rows: Dataset,
    *,
    url_column: str = "url",
    script: str | None = None,
    depth: int = 0,
    args: Sequence[str] = (),
    batch_size: int = 200,
    lease: float = 15,
) -> Dataset:
    """Loads each row's URL, and gives a record for it, with the row as `input`.

    Per-host limits hold across the whole cluster. The blocks of a node that dies are done again elsewhere.

    Args:
        rows: a dataset with a column of URLs.
        url_column: that column's name.
        script: the text of a PandaScript to run on each page. Its `result` is JSON text.
        depth: how many steps to follow links. Above 0, the pages are loaded before this returns.
        args: more flags of `skiff batch`, such as `["--dump", "html", "--host-delay", "500"]`.
        batch_size: rows in each task. A task takes one CPU, and reads robots.txt for itself.
        lease: seconds of silence after which a worker's turns at hosts go to others.
    """
    if isinstance(args, str):
        raise TypeError("args is a list of words, not one string")
    if refused := _REFUSED_FLAGS.intersection(word.partition("=")[0].replace("_", "-") for word in args):
        raise ValueError(f"the Ray stage does not take {', '.join(sorted(refused))} in args")
    if depth < 0 or batch_size < 1 or lease <= 0:
        raise ValueError("depth must be 0 or more, and batch_size and lease above 0")

    if not ray.is_initialized():
        ray.init()
    # It lives beside the driver, whose death ends the job anyway.
    here = NodeAffinitySchedulingStrategy(ray.get_runtime_context().get_node_id(), soft=False)
    keeper = ray.remote(TurnKeeper).options(num_cpus=0, max_concurrency=100_000, scheduling_strategy=here).remote(lease)
    arguments = ["--url-column", url_column, "--concurrency", "4", *args, *(["--links"] if depth else [])]

    def visit(work: Dataset, at_depth: int) -> Dataset:
        given = {"arguments": arguments, "script": script, "url_column": url_column, "depth": at_depth, "keeper": keeper}
        blocks = work.repartition(target_num_rows_per_block=batch_size)
        return blocks.map_batches(_visit, fn_kwargs=given, batch_size=batch_size, batch_format="pyarrow", num_cpus=1)

    first = visit(rows.map_batches(_as_work, fn_args=[url_column], batch_size=None, batch_format="pyarrow"), 0)
    if depth == 0:
        return first
    levels = [first.materialize()]
    # An empty name gives a temporary file.
    with closing(sqlite3.connect("")) as seen:
        seen.execute("CREATE TABLE seen (url PRIMARY KEY) WITHOUT ROWID")
        while len(levels) <= depth and (work := [ray.put(each) for each in _new_links(levels[-1], seen, batch_size)]):
            levels.append(visit(ray.data.from_arrow_refs(work), len(levels)).materialize())
    return levels[0].union(*levels[1:]) if len(levels) > 1 else levels[0]
