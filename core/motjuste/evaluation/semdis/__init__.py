"""The SemDis 2014 benchmark, or any set in its format."""

from motjuste.evaluation.semdis.benchmark import Benchmark, read_benchmark
from motjuste.evaluation.semdis.sentences import BenchmarkItem

__all__ = ["Benchmark", "BenchmarkItem", "read_benchmark"]
