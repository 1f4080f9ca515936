"""What metamorphic.py builds programs from: bugs with their fixes, homes for the state, and ways to run a step.

In all the text, `$name` is a variable of the state. `@` is a number of the program's own, and `#` one that
each use of a runner has to itself.
"""

from dataclasses import dataclass

PRELUDE = """\
#include <CL/cl.h>
#include <pthread.h>
#include <stdlib.h>
#define TRY(call) do { if ((call) != CL_SUCCESS) exit(1); } while (0)
#define TEN(code) code code code code code code code code code code
#define BUSYWORK TEN(TEN(noise = noise * 31u + (noise >> 3) + 7u;))
typedef cl_event TwoEvents[2];
extern unsigned noise;
extern float total;
/* Calls the task once. */
void run_now(void (*task)(void *), void *data);
/* Keeps the task, which run_enrolled calls once. */
void enrol(int ticket, void (*task)(void *), void *data);
void run_enrolled(int ticket);
"""
CXX_PRELUDE = "".join(f"#include <{name}>\n" for name in "algorithm functional memory optional thread vector".split())

VARIABLES = {
    "context": "cl_context", "queue": "cl_command_queue", "n": "size_t", "bytes": "size_t", "items": "size_t",
    "host": "float *", "view": "float *", "buffer": "cl_mem", "alias": "cl_mem", "program": "cl_program",
    "kernel": "cl_kernel", "done": "cl_event", "events": "TwoEvents", "waits": "cl_uint", "flags": "cl_mem_flags",
    "blocking": "cl_bool",
}


@dataclass(frozen=True)
class Key:
    """The step in which a bug and its twin differ."""
    fixed: str
    bug: str = ""


def made(variable, call):
    return f"{{ cl_int status; {variable} = {call}, &status); TRY(status); }}"


def create(size="$n * sizeof(float)", flags="CL_MEM_READ_WRITE", host="NULL"):
    return made("$buffer", f"clCreateBuffer($context, {flags}, {size}, {host}")


def move(way, size="$n * sizeof(float)", blocking="CL_TRUE", event="NULL"):
    return f"TRY(clEnqueue{way}Buffer($queue, $buffer, {blocking}, 0, {size}, $host, 0, NULL, {event}));"


def launch(items="$n"):
    return (f"{{ size_t range = {items}; "
            "TRY(clEnqueueNDRangeKernel($queue, $kernel, 1, NULL, &range, NULL, 0, NULL, NULL)); }")


def mark(event):
    return f"TRY(clEnqueueMarkerWithWaitList($queue, 0, NULL, &{event}));"


ALLOCATE, FREE = "$host = (float *)calloc($n, sizeof(float));", "free($host);"
RELEASE, FINISH, USE = "clReleaseMemObject($buffer);", "TRY(clFinish($queue));", "total += $host[0];"
BUILD = ['{ const char *text = "kernel void fill(global float *p, float x) { p[get_global_id(0)] = x; }"; '
         + made("$program", "clCreateProgramWithSource($context, 1, &text, NULL")
         + " TRY(clBuildProgram($program, 0, NULL, NULL, NULL, NULL)); }",
         made("$kernel", 'clCreateKernel($program, "fill"')]
SET_BUFFER = "TRY(clSetKernelArg($kernel, 0, sizeof(cl_mem), &$buffer));"
SET_VALUE = "{ float x = 2; TRY(clSetKernelArg($kernel, 1, sizeof x, &x)); }"
END_KERNEL = [FINISH, "clReleaseKernel($kernel); clReleaseProgram($program);", RELEASE]
MAP = made("$view", "(float *)clEnqueueMapBuffer($queue, $buffer, CL_TRUE, CL_MAP_WRITE, 0, $n * sizeof(float), "
           "0, NULL, NULL")
UNMAP = "TRY(clEnqueueUnmapMemObject($queue, $buffer, $view, 0, NULL, NULL));"

# For each pair, the check that reports the bug, and the steps. Many keys make no OpenCL call, since such
# code is the first that an analysis skips.
PAIRS = {
    "count for bytes": ("missing-sizeof", [
        ALLOCATE, create(), "$bytes = $n;", Key("$bytes *= sizeof(float);"), move("Write", "$bytes"), RELEASE, FREE]),
    "size not halved": ("buffer-size-mismatch", [
        ALLOCATE, create(), "$bytes = 2 * $n * sizeof(float);", Key("$bytes = $n * sizeof(float);"),
        move("Read", "$bytes"), RELEASE, FREE]),
    "buffer not grown": ("buffer-size-mismatch", [
        create(), "$n = 2 * $n;", ALLOCATE, Key(f"{RELEASE} {create()}"), move("Write"), RELEASE, FREE]),
    "range too long": ("ndrange", [
        *BUILD, create(), SET_BUFFER, SET_VALUE, "$items = $n + 1;", Key("$items -= 1;"), launch("$items"),
        *END_KERNEL]),
    "argument not set": ("kernel-arg", [*BUILD, create(), SET_BUFFER, Key(SET_VALUE), launch(), *END_KERNEL]),
    "read not finished": ("async-host-access", [
        ALLOCATE, create(), move("Write"), move("Read", blocking="CL_FALSE"), Key(FINISH), USE, FINISH, RELEASE, FREE]),
    "write not awaited": ("async-host-access", [
        ALLOCATE, create(), move("Write", blocking="CL_FALSE", event="&$done"),
        Key("TRY(clWaitForEvents(1, &$done));", "TRY(clFlush($queue));"), FREE, "clReleaseEvent($done);", RELEASE]),
    "read not blocking": ("async-host-access", [
        ALLOCATE, create(), move("Write"), "$blocking = CL_FALSE;", Key("$blocking = CL_TRUE;"),
        move("Read", blocking="$blocking"), USE, FINISH, RELEASE, FREE]),
    "alias not retained": ("object-lifetime", [
        create(), "$alias = $buffer;", Key("TRY(clRetainMemObject($alias));"), RELEASE, "clReleaseMemObject($alias);"]),
    "handle not cleared": ("object-lifetime", [create(), RELEASE, Key("$buffer = NULL;"), f"if ($buffer) {RELEASE}"]),
    "buffer not made again": ("object-lifetime", [
        ALLOCATE, create(), RELEASE, Key(create()), move("Write"), RELEASE, FREE]),
    "view not mapped again": ("async-host-access", [
        create(), MAP, "$view[0] = 1;", UNMAP, Key(MAP), "$view[0] = 2;", UNMAP, FINISH, RELEASE]),
    "launch while mapped": ("async-host-access", [
        *BUILD, create(), SET_BUFFER, SET_VALUE, MAP, "$view[0] = 1;", Key(UNMAP), launch(), *END_KERNEL]),
    "wait list too long": ("event-wait-list", [
        mark("$events[0]"), mark("$events[1]"), "$waits = 3;", Key("$waits = 2;"),
        "{ cl_event list[2] = {$events[1], $events[0]}; TRY(clWaitForEvents($waits, list)); }",
        "clReleaseEvent($events[0]); clReleaseEvent($events[1]);"]),
    "wait list not counted": ("event-wait-list", [
        "$waits = 0;", mark("$events[0]"), Key("$waits++;"),
        "TRY(clEnqueueBarrierWithWaitList($queue, $waits, $events, NULL));", FINISH, "clReleaseEvent($events[0]);"]),
    "event not produced": ("event-wait-list", [
        "$done = NULL;", Key(mark("$done")), "TRY(clWaitForEvents(1, &$done));", "clReleaseEvent($done);"]),
    "pointer without its flag": ("mem-flags", [
        ALLOCATE, "$flags = CL_MEM_READ_ONLY;", Key("$flags |= CL_MEM_COPY_HOST_PTR;"),
        create(flags="$flags", host="$host"), RELEASE, FREE]),
    "output is read-only": ("mem-flags", [
        *BUILD, "$flags = CL_MEM_READ_ONLY;", Key("$flags = CL_MEM_WRITE_ONLY;"), create(flags="$flags"), SET_BUFFER,
        SET_VALUE, launch(), *END_KERNEL]),
}


@dataclass(frozen=True)
class Home:
    """Where the state lives. A step that moves to another function gets there a pointer `s` to a `State@`.

    `<...>` is repeated for each variable, with its TYPE and NAME.
    """
    top: str
    begin: str
    access: str  # A variable's spelling in the entry point.
    far: str = ""  # Its spelling in other functions, if that differs.
    share: str = ""  # Declares `s`, if `begin` does not and a runner needs it.
    end: str = ""


FIELDS = "typedef struct {\n<TYPE NAME;>\n} State@;"
NO_FIELDS, NO_POINTER = "typedef void State@;", "State@ *s = NULL;"
HOMES = {
    "locals": Home("typedef struct {\n<TYPE *NAME;>\n} State@;", "<TYPE NAME;>", "NAME", far="(*s->NAME)",
                   share="State@ frame, *s = &frame;\n<frame.NAME = &NAME;>"),
    "statics": Home(f"{NO_FIELDS}\n<static TYPE NAME@;>", "", "NAME@", share=NO_POINTER),
    "extern globals": Home(f"{NO_FIELDS}\n<extern TYPE NAME@;>", "", "NAME@", share=NO_POINTER),
    "struct": Home(FIELDS, "State@ state, *s = &state;", "s->NAME"),
    "nested struct": Home("typedef struct {\nint id;\nstruct {\n<TYPE NAME;>\n} gpu;\n} State@;", "State@ app;",
                          "app.gpu.NAME", far="s->gpu.NAME", share="State@ *s = &app;"),
    "heap": Home(FIELDS, "State@ *s = (State@ *)calloc(1, sizeof *s);", "s->NAME", end="free(s);"),
    "array element": Home(FIELDS, "State@ states[3];", "states[1].NAME", far="s->NAME",
                          share="State@ *s = states + 1;"),
    "back pointer": Home("typedef struct {\nstruct Owner@ *owner;\n} State@;\n"
                         "struct Owner@ {\nState@ part;\n<TYPE NAME;>\n};",
                         "struct Owner@ whole;\nwhole.part.owner = &whole;", "whole.NAME", far="s->owner->NAME",
                         share="State@ *s = &whole.part;"),
}


@dataclass(frozen=True)
class Runner:
    """Runs BODY exactly once, and has finished it by the end of `use`.

    It is transparent if the analysis sees through it, in any home and inside or around any other that is.
    """
    use: str  # Gets a block of its own.
    top: str = ""  # Goes before the function that holds `use`.
    early: str = ""  # Goes before the entry point's first step.
    transparent: bool = False


STEP = "static void step#(State@ *s) {\nBODY\n}"
TASK = "static void task#(void *data) {\nState@ *s = (State@ *)data;\nBODY\n}"
CHAIN = "".join(f"\nstatic void step#{'_' * depth}(State@ *s) {{ step#{'_' * (depth - 1)}(s); }}"
                for depth in range(1, 31))
C_RUNNERS = {
    "direct": Runner("BODY", transparent=True),
    "helper": Runner("step#(s);", STEP, transparent=True),
    "long helper": Runner("step#(s);", STEP.replace("BODY", "BUSYWORK\nBODY\nBUSYWORK")),
    "branch": Runner("if (noise & 1) {\nBODY\n} else {\nBODY\n}"),
    "long branch": Runner("if (noise & 2) {\nBUSYWORK\nBODY\n} else {\nBODY\nBUSYWORK\n}"),
    "opposite tests": Runner("unsigned odd# = noise & 1;\nif (odd#) {\nBODY\n}\nif (!odd#) {\nBODY\n}"),
    "recursion": Runner("descend#(s, noise % 5);", "static void descend#(State@ *s, unsigned depth) {\n"
                        "if (depth > 0) {\ndescend#(s, depth - 1);\nreturn;\n}\nBODY\n}"),
    "deep call chain": Runner(f"step#{'_' * 30}(s);", STEP + CHAIN),
    "function pointer": Runner("void (*pointer#)(State@ *) = step#;\npointer#(s);", STEP),
    "table": Runner("for (int row# = 0; row# < 2; row#++) table#[row#](s);",
                    STEP + "\nstatic void idle#(State@ *s) { (void)s; }\n"
                    "static void (*const table#[])(State@ *) = {idle#, step#};"),
    "callback": Runner("run_now(task#, s);", TASK),
    "enrolled callback": Runner("run_enrolled(TICKET);", TASK, early="enrol(TICKET, task#, s);"),
    "pthread": Runner("pthread_t thread#;\nif (pthread_create(&thread#, NULL, start#, s)) exit(1);\n"
                      "pthread_join(thread#, NULL);",
                      "static void *start#(void *data) {\nState@ *s = (State@ *)data;\nBODY\nreturn NULL;\n}"),
    "do once": Runner("do {\nBODY\n} while (0);", transparent=True),
    "loop of one pass": Runner("for (int pass# = 0; pass# < 1; pass#++) {\nBODY\n}", transparent=True),
    "loop until done": Runner("int ran# = 0;\nwhile (!ran#) {\nBODY\nran# = 1;\n}", transparent=True),
    "late pass": Runner("for (int pass# = 0; pass# < 200; pass#++) {\nif (pass# != 150) continue;\nBODY\n}"),
    "last pass": Runner("for (unsigned left# = noise % 9;; left#--) {\nif (left# == 0) {\nBODY\nbreak;\n}\n}"),
    "goto forward": Runner("goto work#;\nexit(1);\nwork#: {\nBODY\n}", transparent=True),
    "goto back": Runner("goto ahead#;\nwork#: {\nBODY\n}\ngoto out#;\nahead#: goto work#;\nout#:;"),
    "switch": Runner("int mode# = 1;\nswitch (mode#) {\ncase 0: exit(1);\ncase 1:\ncase 2: {\nBODY\n}\nbreak;\n"
                     "default: exit(1);\n}", transparent=True),
    "state machine": Runner("for (int at# = 0; at# != 2;) {\nswitch (at#) {\ncase 0: at# = 5; break;\n"
                            "case 5: {\nBODY\n}\ndefault: at# = 2;\n}\n}"),
}

GUARD = "struct Guard# {\nState@ *s;\nexplicit Guard#(State@ *given) : s(given) {}\n~Guard#() {\nBODY\n}\n};"
CXX_RUNNERS = {
    "lambda": Runner("auto lambda# = [&] {\nBODY\n};\nlambda#();", transparent=True),
    "std::function": Runner("std::function<void()> function# = [&] {\nBODY\n};\nfunction#();"),
    "std::thread": Runner("std::thread thread#([&] {\nBODY\n});\nthread#.join();"),
    "virtual call": Runner("std::unique_ptr<Base#> job#(new Job#);\njob#->run(s);",
                           "struct Base# {\nvirtual ~Base#() {}\nvirtual void run(State@ *) {}\n};\n"
                           "struct Job# : Base# {\nvoid run(State@ *s) override {\nBODY\n}\n};"),
    "local's destructor": Runner("Guard# guard#(s);", GUARD, transparent=True),
    "temporary's destructor": Runner("Guard#{s};", GUARD),
    "unique_ptr": Runner("auto guard# = std::make_unique<Guard#>(s);", GUARD),
    "shared_ptr": Runner("auto guard# = std::make_shared<Guard#>(s);\nauto copy# = guard#;\nguard#.reset();", GUARD),
    "optional": Runner("std::optional<Guard#> guard#;\nguard#.emplace(s);\nguard#.reset();", GUARD),
    "container element": Runner("std::vector<Guard#> guards#;\nguards#.emplace_back(s);\nguards#.clear();", GUARD),
    "custom deleter": Runner("int token# = 0;\nauto deleter# = [&](int *) {\nBODY\n};\n"
                             "std::unique_ptr<int, decltype(deleter#)> owner#(&token#, deleter#);"),
    "std::for_each": Runner("int one#[1] = {0};\nstd::for_each(one#, one# + 1, [&](int) {\nBODY\n});"),
}
RUNNERS = C_RUNNERS | CXX_RUNNERS
