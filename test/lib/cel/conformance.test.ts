import { tests as conformance } from '@bufbuild/cel-spec/testdata/conformance.js';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CelFault, compileCel } from '../../../lib/cel';
import { BuiltMap, CelMap, CelType, typeName, Uint } from '../../../lib/cel/runtime/values';

const CORE = [
  'basic',
  'comparisons',
  'conversions',
  'fields',
  'fp_math',
  'integer_math',
  'lists',
  'logic',
  'macros',
  'namespace',
  'parse',
  'plumbing',
  'string',
  'timestamps',
  'type_deductions',
];

// A variable named `a.b.c` must be declared.
const UNDECLARED_DOTS = 'fields/qualified_identifier_resolution/qualified_identifier_resolution_unchecked';
// An optional selection from null is empty, as in cel-go with its default options.
const FIELD_OF_NULL = 'optionals/optionals/map_null_entry_no_such_key';

const SECTIONS = [
  { title: 'the core language', suites: CORE, total: 1090, failing: [UNDECLARED_DOTS] },
  { title: 'optionals', suites: ['optionals'], total: 59, failing: [FIELD_OF_NULL] },
  { title: 'two-variable macros', suites: ['macros2'], total: 46, failing: [] },
  { title: 'string extensions', suites: ['string_ext'], total: 206, failing: [] },
  { title: 'cel.bind and base64', suites: ['bindings_ext', 'encoders_ext'], total: 9, failing: [] },
];

/** Manifests hold no protobuf messages, and there are no containers and no type checker. */
function applies({ container, checkOnly, expr, bindings, value }) {
  const messages = /TestAllTypes|google\.protobuf\.\w+\s*\{|objectValue/;
  return !container && !checkOnly && !messages.test(JSON.stringify([expr, bindings, value]));
}

function decode(value) {
  const [[kind, data]] = Object.entries(value);
  const decoders = {
    nullValue: () => null,
    int64Value: () => BigInt(data),
    uint64Value: () => new Uint(BigInt(data)),
    doubleValue: () => Number(data),
    bytesValue: () => Buffer.from(data, 'base64'),
    typeValue: () => new CelType(data),
    listValue: () => (data.values ?? []).map(decode),
    mapValue: () => BuiltMap.of((data.entries ?? []).map((entry) => [decode(entry.key), decode(entry.value)])),
  };
  return kind in decoders ? decoders[kind]() : data;
}

/** Unlike CEL's own equality, this tells 1 from 1.0. */
function show(value) {
  if (Array.isArray(value)) return `[${value.map(show)}]`;
  if (value instanceof CelMap) return `{${value.keys().map((key) => `${show(key)}: ${show(value.get(key))}`)}}`;
  return `${typeName(value)} ${value instanceof Uint8Array ? Buffer.from(value).toString('hex') : (value?.value ?? value)}`;
}

function passes({
  expr,
  bindings = {},
  disableCheck,
  typedResult,
  value = typedResult?.result ?? { boolValue: true },
  evalError,
  anyEvalErrors,
}) {
  const variables = new Map(Object.entries(bindings).map(([name, binding]) => [name, decode(binding.value)]));
  const program = compileCel(expr, { dialect: 'kro', variables: disableCheck ? undefined : [...variables.keys()] });
  const result = program instanceof CelFault ? program : program.evaluate(variables);
  if (evalError || anyEvalErrors) return result instanceof CelFault;
  return !(result instanceof CelFault) && show(result) === show(decode(value));
}

for (const { title, suites, total, failing } of SECTIONS) {
  test(`${title}: ${total - failing.length} of ${total} conformance tests pass`, () => {
    const all = conformance.suites
      .filter(({ name }) => suites.includes(name))
      .flatMap((suite) =>
        suite.suites.flatMap((group) =>
          (group.tests ?? []).map(({ original }) => ({
            ...original,
            name: `${suite.name}/${group.name}/${original.name}`,
          })),
        ),
      )
      .filter(applies);
    assert.equal(
      all.filter((each) => !passes(each)).map(({ name }) => name),
      failing,
    );
    assert.is(all.length, total);
  });
}

test.run();
