"""The command's arguments."""

from argparse import SUPPRESS, ArgumentParser
from importlib.metadata import version

from tracer.data.bundled import about_datasets
from tracer.data.catalogue import LANGUAGES
from tracer.data.distances import KINDS, METRICS
from tracer.methods.agglomeration.conventions import CONVENTIONS
from tracer.methods.agglomeration.linkages import LINKAGES
from tracer.methods.kmeans.arguments import INITS
from tracer.methods.kmeans.kmeans import EMPTY_POLICIES


def parser() -> ArgumentParser:
    """All the commands. An option that is not given is left out, so Python's default holds."""
    top = ArgumentParser("tracer", description="Step through a cluster analysis.")
    top.add_argument("--version", action="version", version=version("cluster-tracer"))
    commands = top.add_subparsers(dest="command", required=True)

    def command(name: str, purpose: str) -> ArgumentParser:
        made = commands.add_parser(
            name, help=purpose, description=purpose, argument_default=SUPPRESS, allow_abbrev=False
        )
        made.add_argument("--lang", choices=LANGUAGES, default="en", help="English or Spanish")
        return made

    lab = command("lab", "Copy the lessons into a folder and open them in JupyterLab.")
    lab.add_argument("folder", nargs="?", default="cluster-lessons", help="default: %(default)s")
    lab.add_argument("--port", type=int, help="default: 8888, or the next that is free")
    lab.epilog = "Other options go to JupyterLab, as in --no-browser or --browser=firefox."

    tree = command("agglomerate", "Print every level of an agglomeration.")
    add = tree.add_argument_group("method").add_argument
    add("--linkage", choices=LINKAGES, help="default: ward")
    add("--metric", choices=METRICS, help="default: euclidean")
    add("--beta", type=float, help="for flexible linkage; default: -0.25")
    add("--k", "-k", type=int, help="also print the cut into this many clusters")
    add("--matrix", choices=KINDS, help="the file is a matrix of this kind, not coordinates")
    add("--diagonal", choices=("yes", "no"), help="whether a triangle includes its diagonal")
    add("--convention", choices=CONVENTIONS, help="whose scale of heights to use")

    run = command("kmeans", "Print every iteration of k-means.")
    add = run.add_argument_group("method").add_argument
    add("--k", "-k", type=int, help="the number of clusters")
    add("--init", choices=INITS, help="how to start; default: k-means++")
    add("--init-rows", nargs="+", metavar="ROW", help="start on these rows")
    add("--init-partition", nargs="+", metavar="CLUSTER", help="start from a cluster for each row")
    add("--centers", nargs="+", metavar='"X Y"', help="start on these centres, each in quotes")
    add("--empty", choices=EMPTY_POLICIES, help="for an empty cluster; default: relocate")
    add("--restarts", type=int, help="try this many random starts and keep the best")
    add("--max-iter", type=int, help="default: 300")
    add("--seed", type=int, help="default: 0")

    for method in (tree, run):
        _add_data(method)
        _add_output(method)
    return top


def _add_data(command: ArgumentParser) -> None:
    command.add_argument("data", help=f"a file, or one of: {', '.join(about_datasets())}")
    add = command.add_argument_group("data").add_argument
    add("--columns", nargs="+", metavar="COLUMN", help="use only these variables")
    add("--standardize", action="store_true", help="turn the variables into z-scores first")
    add("--weights", metavar="COLUMN", help="the column that holds the rows' weights")
    add = command.add_argument_group("reading a file (all are detected if not given)").add_argument
    add("--names", metavar="COLUMN", help="the column that holds the rows' names")
    add("--separator", help="what stands between the cells")
    add("--file-decimal", choices=(".", ","), metavar="MARK", help="the file's decimal mark")
    add("--encoding", help="such as cp1251")
    add("--sheet", help="which sheet of a workbook, or table of an R file")
    add(
        "--header-line", type=int, metavar="LINE", help="where the columns' names are; 0 if nowhere"
    )
    add("--totals", choices=("drop", "keep"), help="for a row that may be one of totals")
    add("--missing", choices=("drop", "mean"), help="for rows with an empty cell")


def _add_output(command: ArgumentParser) -> None:
    add = command.add_argument_group("output").add_argument
    add("--step", type=int, help="only this step: 0 is the start and -1 the end")
    add("--top", type=int, help="how many candidates to list; default: 15")
    add("--digits", type=int, help="decimals to show")
    add("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark to print: . or ,")
    add("--save", action="append", metavar="FILE", help="also write .html, .png, .svg or .pdf")
