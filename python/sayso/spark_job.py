"""A spark-submit job: analyses articles, and writes OUTPUT/articles and OUTPUT/statements.

spark-submit --master URL "$(python -m sayso.spark_job --where)" --output OUTPUT INPUT...
"""

import argparse
import sys

from pyspark.sql import SparkSession, functions

import sayso.spark


class PrintPath(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *ignored: object, **more: object) -> None:
        print(__file__)
        parser.exit()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="spark_job.py", description=__doc__)
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help="files, folders or URIs")
    parser.add_argument("--output", required=True, help="a folder or URI for the Parquet files")
    parser.add_argument("--overwrite", action="store_true", help="replace earlier results there")
    parser.add_argument(
        "--table",
        choices=["parquet", "orc", "json"],
        help="have Spark read the inputs as one table, which also spreads a large file over tasks",
    )
    parser.add_argument("--partitions", type=int, help="the number of tasks for a --table")
    parser.add_argument("--input-format", help="otherwise told from the content")
    parser.add_argument("--field", action="append", default=[], metavar="FIELD=NAME")
    parser.add_argument("--keep", action="append", default=[], metavar="COLUMN")
    parser.add_argument("--date", help="YYYY-MM-DD, for articles that state none")
    parser.add_argument("--model", help="a file of weights on every executor")
    parser.add_argument("--where", action=PrintPath, nargs=0, help="print this script's path")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    spark = SparkSession.builder.appName("sayso").getOrCreate()
    source = arguments.inputs
    if arguments.table:
        source = spark.read.format(arguments.table).load(arguments.inputs)
        source = source.repartition(arguments.partitions) if arguments.partitions else source
    results = sayso.spark.extract(
        source,
        date=arguments.date,
        fields=dict(pair.partition("=")[::2] for pair in arguments.field),
        keep=arguments.keep,
        format=arguments.input_format,
        model=arguments.model,
    )
    mode = "overwrite" if arguments.overwrite else "errorifexists"
    for name, frame in results._asdict().items():
        frame.write.parquet(f"{arguments.output}/{name}", mode=mode)
    written = spark.read.parquet(f"{arguments.output}/articles")
    [(rows, failed)] = written.select(functions.count("*"), functions.count("error")).collect()
    print(f"sayso: {rows - failed} articles analysed, {failed} rows with an error", file=sys.stderr)
    spark.stop()


if __name__ == "__main__":
    main()
