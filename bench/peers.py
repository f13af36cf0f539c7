"""The NetworKit and igraph side of `bench/run algorithms`.

Usage: peers.py COMMAND GRAPH [ARGUMENT...]. GRAPH is a file of edges, each two big-endian 32-bit
node numbers. A command prints its figures on one line, and leaves loading out of its time.
"""

import random
import statistics
import sys
import time

import igraph
import networkit
import numpy
import pandas

TOP = 20


def save(path, ends):
    """Writes a simple graph, with its nodes numbered from 0 in random order."""
    ends = ends[ends[:, 0] != ends[:, 1]]
    numbers, names = pandas.factorize(ends.ravel())
    edges = numpy.random.default_rng(1).permutation(len(names))[numbers].reshape(-1, 2)
    keys = numpy.unique(edges.min(axis=1) << 32 | edges.max(axis=1))
    keys.astype(">i8").tofile(path)


def load(path):
    return numpy.fromfile(path, ">i4").astype(numpy.int64).reshape(-1, 2)


def convert(path, text_file):
    table = pandas.read_csv(text_file, sep=r"\s+", comment="#", header=None, usecols=[0, 1])
    save(path, table.to_numpy())


def edge_list(path, text_file):
    edges = numpy.random.default_rng(1).permutation(load(path))
    pandas.DataFrame(edges).to_csv(text_file, sep=" ", header=False, index=False)


def generate(path, generator):
    networkit.setNumberOfThreads(1)
    networkit.setSeed(1, False)
    save(path, numpy.array(list(generator().generate().iterEdges())))


def lfr(path, nodes):
    nodes = int(nodes)

    def generator():
        made = networkit.generators.LFRGenerator(nodes)
        mean_degree = 14 if nodes < 1_000 else 20
        most_degree = 30 if nodes < 1_000 else 50 if nodes < 50_000 else 200
        made.generatePowerlawDegreeSequence(mean_degree, most_degree, -2)
        sizes = (20, 2 * most_degree) if nodes < 50_000 else (50, 1_000)
        made.generatePowerlawCommunitySizeSequence(*sizes, -1)
        made.setMu(0.3)
        return made

    generate(path, generator)


def rmat(path, scale):
    quadrants = (0.57, 0.19, 0.19, 0.05)  # as in Graph500
    generate(path, lambda: networkit.generators.RmatGenerator(int(scale), 8, *quadrants))


def timed(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def plm(path, threads):
    networkit.setNumberOfThreads(int(threads))
    edges = load(path)
    graph = networkit.Graph(int(edges.max()) + 1)
    graph.addEdges((edges[:, 0].copy(), edges[:, 1].copy()))
    runs = [timed(lambda: networkit.community.PLM(graph).run()) for _ in range(3)]
    quality = networkit.community.Modularity()
    return (
        statistics.median(seconds for seconds, _ in runs),
        statistics.median(quality.getQuality(run.getPartition(), graph) for _, run in runs),
    )


def as_igraph(path):
    random.seed(1)
    return igraph.Graph(edges=load(path))


def leiden(path):
    graph = as_igraph(path)
    seconds, found = timed(lambda: graph.community_leiden("modularity"))
    return seconds, graph.modularity(found)


def betweenness(path):
    seconds, scores = timed(as_igraph(path).edge_betweenness)
    return seconds, max(scores)


def girvan_newman(path):
    seconds, dendrogram = timed(as_igraph(path).community_edge_betweenness)
    return seconds, dendrogram.as_clustering().modularity


def sampling(path, truth_file, wanted, most_seconds):
    """Adds sources until the top bridges have the wanted share of the true top's betweenness.

    truth_file has a big-endian double for each edge: its score, or 0 if it is no bridge.
    """
    graph = as_igraph(path)
    truth = numpy.fromfile(truth_file, ">f8")
    best = numpy.sort(truth)[-TOP:].sum()
    sources = random.sample(range(graph.vcount()), graph.vcount())
    scores, used, total, share = numpy.zeros(len(truth)), 0, 0.0, 0.0
    while share < float(wanted) and total < float(most_seconds) and used < len(sources):
        more = sources[used : used + max(16, used // 4)]
        seconds, added = timed(lambda: graph.edge_betweenness(sources=more))
        scores, used, total = scores + added, used + len(more), total + seconds
        share = truth[numpy.argsort(scores * (truth > 0))[-TOP:]].sum() / best
    return total, share


COMMANDS = (convert, edge_list, lfr, rmat, plm, leiden, betweenness, girvan_newman, sampling)

if __name__ == "__main__":
    command = {command.__name__: command for command in COMMANDS}[sys.argv[1]]
    print(*(command(*sys.argv[2:]) or ()))
