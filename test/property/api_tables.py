"""Puts each row of the API tables and each overload of the C++ bindings through all checks, with unknown arguments.

Unknown means silent, so a function that only passes its parameters on gets no finding, in the driver or in
the plugin. Its twin drops the status, which is then reported, so that a witness is built for the call.
"""

import argparse
import fnmatch
import json
import re
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import batches
from batches import Case

UNCHECKED = "opencl-unchecked-error"
# Each is a little below what the tables and the headers hold, so that a pattern that stops matching shows.
FLOORS = {"functions": 100, "wrappers": 380, "queries": 200, "overloads": 400, "reported overloads": 170}
# They take no handle, or are gone since OpenCL 1.2.
UNDESCRIBED = {"clGetExtensionFunctionAddress", "clGetExtensionFunctionAddressForPlatform", "clUnloadCompiler"}

C_PRELUDE = "#define CL_TARGET_OPENCL_VERSION 300\n#include <CL/opencl.h>\n"
CXX_PRELUDE = """\
#define CL_HPP_TARGET_OPENCL_VERSION 300
#define CL_HPP_MINIMUM_OPENCL_VERSION 100
#define CL_HPP_USE_CL_SUB_GROUPS_KHR
#include <CL/opencl.hpp>
using namespace cl;
using Coarse = SVMTraitCoarse<>;
using FloatAllocator = SVMAllocator<float, Coarse>;
using FloatDeleter = detail::Deleter<FloatAllocator>;
"""
# A template is instantiated once with each of these, by the names of its parameters. A list is for a pack.
COMMON = {"U": "int", "D": "FloatDeleter", "Alloc": "FloatAllocator", "SVMTrait": "Coarse", "index": "0",
          "Trait": "detail::SVMTraitNull", "ArrayLength": "3", "T1": "float *", "T1s": ["float *"]}
INSTANCES = [
    {**COMMON, "T": "float", "IteratorType": "float *", "PatternType": "float", "T0": "float *",
     "Ts": ["Buffer", "int"], "Args": ["float"]},
    {**COMMON, "T": "cl_mem", "IteratorType": "vector<int>::iterator", "PatternType": "cl_float4",
     "T0": "pointer<float, FloatDeleter>", "Ts": [], "Args": []},
]


@dataclass
class Call:
    title: str
    callee: str
    result: str
    params: list  # Of types and names.
    lead: str = ""  # The declaration of an object to call it on.
    fixed: tuple = ()  # Pairs of a parameter's name and the constant that takes its place.

    def status(self):
        return next((name for kind, name in self.params
                     if kind in ("cl_int *", "cl_int &") and name in ("errcode_ret", "err", "result")), None)

    def function(self, head, body, fixed):
        declared = [declare(kind, name) for kind, name in self.params if name not in fixed]
        passed = [fixed.get(name, f"std::move({name})" if kind.endswith("&&") else name) for kind, name in self.params]
        call = f"{self.callee}({', '.join(passed)})"
        return f"{head}({', '.join(filter(None, [self.lead, *declared])) or 'void'}) {{ {body.format(call)} }}"

    def passing_on(self, name, result):
        return self.function(f"{result} {name}", "{};" if result == "void" else "return {};", dict(self.fixed))

    def dropping(self, name):
        """None if the call has no status."""
        if status := self.status():
            given = "status" if ("cl_int &", status) in self.params else "&status"
            return self.function(f"void {name}", "cl_int status; {};", {**dict(self.fixed), status: given})
        return self.function(f"void {name}", "{};", dict(self.fixed)) if self.result == "cl_int" else None


def declare(kind, name):
    return kind.replace("(*)", f"(*{name})", 1) if "(*)" in kind else f"{kind} {name}"


def children(node, *kinds):
    return [child for child in node.get("inner", []) if child.get("kind") in kinds]


def signature(node):
    params = [(param["type"]["qualType"], param.get("name", f"unnamed{index}"))
              for index, param in enumerate(children(node, "ParmVarDecl"))]
    result = node["type"]["qualType"].split("(")[0].strip()
    return "cl_int" if result.endswith(", cl_int>::type") else result, params


def read_headers(folder):
    """Yields the declarations whose names hold "cl": the C functions, and the namespace of the bindings."""
    path = folder / "headers.cpp"
    path.write_text(CXX_PRELUDE)
    dump = subprocess.check_output(["clang++", "-fsyntax-only", *batches.flags(path), "-Xclang", "-ast-dump=json",
                                    "-Xclang", "-ast-dump-filter=cl", path], text=True)
    end = 0
    while (start := dump.find("{", end)) >= 0:
        node, end = json.JSONDecoder().raw_decode(dump, start)
        yield node


def read_functions(source):
    """Maps each function to its rows of parameter names."""
    text = source.read_text()
    macros = dict(re.findall(r'^#define (\w+) "(.*)"$', text, re.MULTILINE))
    rows = {}
    for name, arity, rest in re.findall(r'^(?:FUNCTION|EXTENSION)\((cl\w+), (\d+), \w+, (.*)\)$', text, re.MULTILINE):
        words = "".join(plain or macros[macro] for plain, macro in re.findall(r'"([^"]+)"|(\w+)', rest)).split()
        assert len(words) == int(arity), name
        rows.setdefault(name, []).append(words)
    return rows


def disagreements(root, rows, declared):
    """Holds the folder `spec` against the headers."""
    core = subprocess.check_output(["clang", "-E", "-dD", "-xc", "-DCL_TARGET_OPENCL_VERSION=300", "-"],
                                   input="#include <CL/cl.h>", text=True)
    for name in sorted(set(re.findall(r"\b(cl[A-Z]\w+)\(", core)) - rows.keys() - UNDESCRIBED):
        yield f"{name} is not described"
    for name, forms in rows.items():
        names = [param for _, param in signature(declared[name])[1]]
        if not any(len(row) == len(names) and all(ours in ("_", theirs) for ours, theirs in zip(row, names))
                   for row in forms):
            yield f"no row of {name} has the parameters {names}"
    errors = {name for name in re.findall(r"#define (CL_\w+) -\d+\n", core)
              if not re.search(r"_EXP$|_BUILD_(NONE|ERROR|IN_PROGRESS)$", name)}
    for name in sorted(errors - set(re.findall(r"CL_\w+", (root / "spec/Errors.h").read_text()))):
        yield f"{name} has no name"
    members = re.findall(r"(\w+);", re.search(r"struct _cl_image_desc \{.*?\} cl_image_desc", core, re.S)[0])
    for functions, params in re.findall(r'^ *\{"(cl.*?)", "(.*?)"', (root / "spec/Requirements.h").read_text(), re.M):
        known = {word for pattern in functions.split() for name in fnmatch.filter(rows, pattern)
                 for word in rows[name][0]}
        yield from (f"{functions} has no {param}" for param in params.split() if param not in {*known, *members})


def nameable_parameters(folder, function):
    """The driver lists them when a description names another."""
    (folder / "empty.c").write_text("")
    config = json.dumps({"CheckOptions": {"opencl.Wrappers": f"wrapper(other) = {function}"}})
    done = subprocess.run(["opencl-tidy", f"--config={config}", folder / "empty.c", "--"], capture_output=True,
                          text=True)
    return re.search(r"is not one of(.*) _$", done.stderr, re.MULTILINE)[1].split()


def read_queries(source):
    for function, rows in re.findall(r'#define FUNCTION "(\w+)"(.*?)#undef', source.read_text(), re.S):
        yield from ((function, name) for name in re.findall(r"\b(?:SCALAR|ARRAY|STRING)\(\s*(CL_\w+)", rows))


def c_cases(calls, preface=""):
    """A call that is not reported for its dropped status was not recognised."""
    for call in calls:
        name = re.sub(r"\W+", "_", call.title)
        before = preface.format(call=call, types=", ".join(kind for kind, _ in call.params) or "void")
        yield Case(call.title, before + call.passing_on(f"pass_{name}", call.result))
        if text := call.dropping(f"drop_{name}"):
            # The new object is dropped too, as it could be tested in place of the status.
            leak = {"opencl-object-lifetime"} if call.status() else set()
            yield Case(f"{call.title} without its status", before + text, {UNCHECKED}, leak)


def overloads(node, scope=(), outer=(), own=(), aliases=()):
    """Yields each public function under the node, with its scope, and its class's and its own template parameters."""
    kind, name = node.get("kind"), node.get("name")
    if node.get("isImplicit") or node.get("explicitlyDeleted") or name == "detail":
        return
    if kind == "NamespaceDecl":
        for child in node.get("inner", []):
            yield from overloads(child, (*scope, name))
    elif kind in ("ClassTemplateDecl", "FunctionTemplateDecl"):
        params = children(node, "TemplateTypeParmDecl", "NonTypeTemplateParmDecl")
        outer, own = (params, ()) if kind == "ClassTemplateDecl" else (outer, params)
        yield from overloads(node["inner"][len(params)], scope, outer, own, aliases)
    elif kind == "CXXRecordDecl":
        public = node["tagUsed"] != "class"
        aliases = [alias["name"] for alias in children(node, "TypedefDecl", "TypeAliasDecl")]
        for child in node.get("inner", []):
            if child["kind"] == "AccessSpecDecl":
                public = child["access"] == "public"
            elif public:
                yield from overloads(child, (*scope, name), outer, (), aliases)
    elif kind in ("FunctionDecl", "CXXMethodDecl", "CXXConstructorDecl", "CXXConversionDecl"):
        if "previousDecl" not in node:
            yield node, scope, outer, own, aliases


def instantiate(overload, choices, query_names):
    """`query_names` has a constant for each type of template parameter, such as cl_device_info."""
    node, scope, outer, own, aliases = overload
    values = {param["name"]: query_names.get(param.get("type", {}).get("qualType")) or choices.get(param["name"], "int")
              for param in (*outer, *own)}

    def arguments(params):
        lists = [value if isinstance(value := values[param["name"]], list) else [value] for param in params]
        return f"<{', '.join(sum(lists, []))}>" if params else ""

    def spell(kind, index=0):
        def word(match):
            value = values.get(match[0], f"{owner}::{match[0]}" if match[0] in aliases else match[0])
            return value[index] if isinstance(value, list) else value
        # In `const T &` it is T that is constant, also when T is a pointer.
        return re.sub(r"(?<![:\w])\w+", word, re.sub(r"^const (\w+)(?=$| )", r"\1 const", kind))

    owner = "::".join(scope) + arguments(outer)
    result, written = signature(node)
    params = []
    for kind, name in written:
        if kind.endswith("..."):
            pack = values[re.match(r"\w+", kind)[0]]
            params += [(spell(kind.removesuffix("..."), index), f"{name}{index}") for index in range(len(pack))]
        else:
            params.append((spell(kind), name))
    mentioned = re.findall(r"\w+", " ".join(kind for kind, _ in written))
    deduced = all("type" not in param and param["name"] in mentioned for param in own)
    member = node["name"] + ("" if deduced else arguments(own))
    title = f"{'::'.join(scope)}::{node['name']} as {node['type']['qualType']}"
    call = Call(title, f"{owner}::{member}", result, params)
    if node["kind"] == "CXXConstructorDecl":
        return replace(call, callee=owner)
    if node["kind"] == "FunctionDecl" or node.get("storageClass") == "static":
        return call
    constant = "const " * bool(re.search(r"\) const[^)]*$", node["type"]["qualType"]))
    return replace(call, callee=f"self.{member}", lead=f"{constant}{owner} &self")


def compilable(path, cases):
    """Drops the cases that have errors. One in a template is shown for its first use only, hence the loop."""
    while True:
        owners = batches.write(path, CXX_PRELUDE, cases)
        done = subprocess.run(["clang++", "-fsyntax-only", "-ferror-limit=0", "-ftemplate-backtrace-limit=0",
                               *batches.flags(path), path], capture_output=True, text=True)
        if done.returncode == 0:
            return cases
        lines = re.findall(rf"^{re.escape(str(path))}:(\d+):\d+: (?:error|note: .* requested here)", done.stderr, re.M)
        broken = {owners[int(line)][0].title for line in lines}
        if not broken:
            sys.exit(done.stderr)
        cases = [case for case in cases if case.title not in broken]


def binding_cases(folder, headers, query_names):
    """Returns the cases, the overloads that have some, and those that have none."""
    calls, cases = {}, []
    for node in headers:
        if (node["kind"], node.get("name")) == ("NamespaceDecl", "cl"):
            for overload in overloads(node):
                made = [instantiate(overload, choices, query_names) for choices in INSTANCES]
                calls[made[0].title] = [call for index, call in enumerate(made) if call not in made[:index]]
    origins = {}
    for title, instances in calls.items():
        for index, call in enumerate(instances):
            label = f"{title}, instance {index}" if len(instances) > 1 else title
            origins[label] = title
            cases.append(Case(label, call.passing_on(f"pass{len(cases)}", "decltype(auto)")))
            if text := call.dropping(f"drop{len(cases)}"):
                cases.append(Case(label, text, allowed={UNCHECKED}))
    cases = compilable(folder / "bindings.cpp", cases)
    covered = {origins[case.title] for case in cases}
    return cases, covered, [title for title in calls if title not in covered]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="the project's folder")
    parser.add_argument("folder", type=Path, help="where to write the programs")
    parser.add_argument("clang_tidy", nargs="+", help="the command that runs clang-tidy with the plugin")
    batches.add_arguments(parser)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)

    headers = list(read_headers(args.folder))
    declared = {node["name"]: node for node in headers if node["kind"] == "FunctionDecl"}
    rows = read_functions(args.root / "spec/Functions.def")
    if faults := list(disagreements(args.root, rows, declared)):
        sys.exit("\n".join(faults))
    functions = {name: Call(name, name, *signature(declared[name])) for name in rows}

    wrappers, descriptions = [], []
    for name, call in functions.items():
        # An extension has a row for each of its versions.
        row = next(row for row in rows[name] if len(row) == len(call.params))
        nameable = nameable_parameters(args.folder, name)
        for index, ((kind, _), param) in enumerate(zip(call.params, row)):
            param = "object" if index == 0 and "object" in nameable else param.replace("svm_pointer", "svm_ptr")
            if param in nameable:
                # The wrapper's name must not hold the function's, or it would be recognised by that.
                wrapper = f"described{len(wrappers)}"
                descriptions.append(f"{wrapper}({param}) = {name}")
                wrappers.append(Call(descriptions[-1], wrapper, call.result, [(kind, param)]))

    queries, query_names = [], {"cl_kernel_exec_info": "CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM"}
    for name, query in read_queries(args.root / "checks/api/InfoQueries.cpp"):
        kind, param = functions[name].params[rows[name][0].index("param_name")]
        queries.append(replace(functions[name], title=f"{name} for {query}", fixed=((param, query),)))
        query_names.setdefault(kind, query)

    bindings, covered, skipped = binding_cases(args.folder, headers, query_names)
    for title in skipped:
        print(f"cannot be called: {title}")

    linter = batches.Linter(args.folder, args.crashes,
                            {"opencl.Wrappers": "\n".join(descriptions), f"{UNCHECKED}.IgnoredFunctions": ""})
    counts = {"functions": len(functions), "wrappers": len(wrappers), "queries": len(queries),
              "overloads": len(covered)}
    for front_end in (linter.driver, linter.plugin(args.clang_tidy)):
        linter.judge(front_end, "functions.c", C_PRELUDE, list(c_cases(functions.values())))
        linter.judge(front_end, "queries.c", C_PRELUDE, list(c_cases(queries)))
        linter.judge(front_end, "wrappers.c", C_PRELUDE,
                     list(c_cases(wrappers, "{call.result} {call.callee}({types});\n")))
        found = linter.judge(front_end, "bindings.cpp", CXX_PRELUDE, bindings)
        if len(found) == len(bindings):
            counts["reported overloads"] = sum(map(bool, found.values()))
    print(", ".join(f"{count} {what}" for what, count in counts.items()) + f", {len(skipped)} skipped")
    linter.faults += [f"only {count} {what}, where there were at least {FLOORS[what]}"
                      for what, count in counts.items() if count < FLOORS[what]]
    linter.finish(args.show)


if __name__ == "__main__":
    main()
