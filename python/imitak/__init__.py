"""Runs IMITAK, DYNAMO, Vensim and Stella models.

    model = imitak.load("flu.imt")
    result = model.run(set={"BETA": 1.7}, until=14)
    result["SICK"]

The manual's page docs/python.md describes the rest.
"""
from ._library import version as _version
from .errors import Error, ModelError, ModelWarning, RunError, UnknownName, UsageError
from .model import Model, load
from .picture import Picture
from .report import Fit, Optimum, Report
from .result import Result
from .run import Run
from .variable import Variable

__version__ = _version()
__all__ = ["Error", "Fit", "Model", "ModelError", "ModelWarning", "Optimum", "Picture", "Report", "Result", "Run", "RunError",
           "UnknownName", "UsageError", "Variable", "load"]
