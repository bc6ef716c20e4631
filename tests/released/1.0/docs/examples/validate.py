"""Check a record's lines with nothing but the schema, as a program in any language could.

escale schema > schema.json
python validate.py schema.json game.jsonl
"""

import json
import sys
from pathlib import Path

from jsonschema import Draft202012Validator

schema, record = (Path(name).read_text("utf-8") for name in sys.argv[1:3])
validator = Draft202012Validator(json.loads(schema))
lines = record.splitlines()
for number, line in enumerate(lines, 1):
    if not validator.is_valid(json.loads(line)):
        sys.exit(f"line {number} is not an event")
print(f"{len(lines)} events")
