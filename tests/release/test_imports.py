"""No files import each other in a circle at run time."""

import graphlib

import pytest

from playing import ROOT

PACKAGES = ["tablegame", *sorted(path.name for path in ROOT.glob("plugins/tablegame_*"))]


@pytest.mark.slow
@pytest.mark.parametrize("package", PACKAGES)
def test_imports_have_an_order(package):
    import grimp

    graph = grimp.build_graph(package, exclude_type_checking_imports=True, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) == len(graph.modules)
