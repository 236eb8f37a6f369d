"""A local Ray cluster of two nodes. Each line of input is a job to run, or an order to kill the second node."""

import json
import os
import queue
import signal
import socket
import sys
import threading
from contextlib import suppress
from pathlib import Path

import ray
from ray.cluster_utils import Cluster
from skiff.ray import browse

LOOPBACK = "127.0.0.1"
NODE = {"num_cpus": 2, "node_ip_address": LOOPBACK, "object_store_memory": 200 * 2**20}


def family_of(pid):
    children = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            children += map(int, listing.read_text().split())
    return [pid, *(each for child in children for each in family_of(child))]


def kill(pids):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


def processes_of(node):
    return [pid for infos in node.all_processes.values() for info in infos for pid in family_of(info.process.pid)]


def read_orders(jobs, doomed):
    for order in map(json.loads, sys.stdin):
        if "kill" in order:
            kill(processes_of(doomed))
        else:
            jobs.put(order)
    jobs.put(None)


def main():
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "run this under scripts/loopback_only.sh"
    # Ray prints too.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    try:
        cluster = Cluster(initialize_head=True, head_node_args={**NODE, "include_dashboard": False}, shutdown_at_exit=False)
        # So that the server can tell the nodes apart.
        marked = Path(os.environ["TMPDIR"], "marked-skiff")
        marked.write_text(f'#!/bin/sh\nexec "{os.environ["SKIFF_BINARY"]}" "$@" --user-agent-suffix doomed\n')
        marked.chmod(0o755)
        doomed = cluster.add_node(**NODE, env_vars={"SKIFF_BINARY": str(marked)})
        ray.init(address=cluster.address, _node_ip_address=LOOPBACK)

        jobs = queue.Queue()
        threading.Thread(target=read_orders, args=(jobs, doomed), daemon=True).start()
        while job := jobs.get():
            records = browse(ray.data.from_items(job["rows"], override_num_blocks=1), **job["options"]).take_all()
            live_nodes = sum(node["Alive"] for node in ray.nodes())
            print(json.dumps({"records": records, "liveNodes": live_nodes}), file=replies, flush=True)
    finally:
        ray.shutdown()
        kill(family_of(os.getpid())[1:])


main()
