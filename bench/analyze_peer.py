"""What `analyze` is measured against: NetworKit reads an edge list and runs PLM.

Usage: analyze_peer.py EDGES. Each line of EDGES is two node numbers from 0, with a blank between.
"""

import sys

import networkit

if __name__ == "__main__":
    graph = networkit.graphio.EdgeListReader(" ", 0).read(sys.argv[1])
    print(networkit.community.PLM(graph).run().getPartition().numberOfSubsets())
