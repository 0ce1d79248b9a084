"""import-linter finds cycles between packages. This finds them between single modules."""

from graphlib import TopologicalSorter

import grimp


def test_no_two_modules_import_each_other_however_indirectly():
    graph = grimp.build_graph("starmuster", "starmuster_api", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    # A CycleError lists the modules of the cycle.
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("starmuster.core.rulebook") < order.index("starmuster_api.app")
