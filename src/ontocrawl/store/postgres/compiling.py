"""A dialect of SQLAlchemy under which the statements that are written for SQLite mean the same, and are quick."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import BindParameter, Dialect, Insert, Integer, String, Table, TypeDecorator
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.postgresql.base import PGDDLCompiler, PGTypeCompiler
from sqlalchemy.dialects.postgresql.psycopg import PGCompiler_psycopg, PGDialect_psycopg

from ontocrawl.store.postgres.adapting import array_of
from ontocrawl.store.postgres.bulk import copy_in

DRIVER = "postgresql+ontocrawl"
#: Fewer rows are not worth the further round trips of a COPY.
FEWEST_COPIED = 8


class _Array(TypeDecorator[Iterable[Any]]):
    impl = String
    cache_ok = True

    def process_bind_param(self, value: Iterable[Any] | None, dialect: Dialect) -> str:
        return array_of(value or ())


class _Statements(PGCompiler_psycopg):
    def visit_in_op_binary(self, binary: Any, operator: Any, **kw: Any) -> str:
        """Bind a list as one array, so that a statement has one text and few parameters however long the list is."""
        left, right = binary.left, binary.right
        if not (isinstance(right, BindParameter) and isinstance(left.type, String | Integer)):
            return f"{self.process(left, **kw)} IN {self.process(right, **kw)}"
        array = right._clone(maintain_key=True)
        array.expanding, array.type = False, _Array()
        kind = "text" if isinstance(left.type, String) else "int8"
        return f"{self.process(left, **kw)} = ANY({self.process(array, **kw).partition('::')[0]}::{kind}[])"

    def render_bind_cast(self, type_: Any, dbapi_type: Any, sqltext: str) -> str:
        """Cast integers to 64 bits, as all of SQLite's are, its limits and offsets too."""
        if isinstance(dbapi_type, Integer | String):
            return f"{sqltext}::{'int8' if isinstance(dbapi_type, Integer) else 'text'}"
        return str(super().render_bind_cast(type_, dbapi_type, sqltext))  # type: ignore[no-untyped-call]


class _Types(PGTypeCompiler):
    def visit_TEXT(self, type_: Any, **kw: Any) -> str:
        """Have text compared by its bytes, whatever the server's locale."""
        return 'TEXT COLLATE "C"'


class _Definitions(PGDDLCompiler):
    def visit_create_index(self, create: Any, *_: Any, **kw: Any) -> str:
        statement = str(super().visit_create_index(create, **kw))  # type: ignore[no-untyped-call]
        condition = create.element.dialect_options["sqlite"]["where"]
        return statement if condition is None else f"{statement} WHERE {condition}"

    def visit_unique_constraint(self, constraint: Any, **kw: Any) -> str:
        """Enforce uniqueness by a radix tree, which serves ranges too. A B-tree refuses a URL of some kilobytes."""
        (column,) = constraint.columns
        name = self.preparer.format_constraint(constraint)
        return f"CONSTRAINT {name} EXCLUDE USING spgist ({self.preparer.quote(column.name)} WITH =)"


class StoreDialect(PGDialect_psycopg):
    """PostgreSQL through psycopg, compiled so that statements mean what they do on SQLite."""

    supports_statement_cache = True
    use_insertmanyvalues_wo_returning = False
    statement_compiler = _Statements
    type_compiler_cls = _Types
    ddl_compiler = _Definitions

    def do_executemany(self, cursor: Any, statement: str, parameters: Any, context: Any = None) -> None:
        """Run a plain INSERT of many rows as a COPY."""
        source = context and context.compiled and context.compiled.statement
        if type(source) is Insert and isinstance(source.table, Table) and len(parameters) >= FEWEST_COPIED:
            names = list(parameters[0])
            copy_in(cursor, source.table, names, ([row[name] for name in names] for row in parameters))
        else:
            cursor.executemany(statement, parameters)


registry.register(DRIVER.replace("+", "."), __name__, StoreDialect.__name__)
