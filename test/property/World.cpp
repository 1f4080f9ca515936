// The generators, and the plain arithmetic that the algebra is held against.

#include "test/property/World.h"
#include <cstdlib>

using ocltidy::ir::Op;

namespace ocltidy::symbolic {
namespace {

constexpr std::pair<Op, const char *> Arithmetic[] = {
    {Op::Add, "+"},         {Op::Subtract, "-"},  {Op::Multiply, "*"},
    {Op::Divide, "/"},      {Op::Remainder, "%"}, {Op::ShiftLeft, "<<"},
    {Op::ShiftRight, ">>"}, {Op::BitAnd, "&"},    {Op::BitOr, "|"},
    {Op::BitXor, "^"}};
constexpr std::pair<Op, const char *> Comparisons[] = {
    {Op::Less, "<"},          {Op::LessEqual, "<="}, {Op::Greater, ">"},
    {Op::GreaterEqual, ">="}, {Op::Equal, "=="},     {Op::NotEqual, "!="}};

std::optional<Wide> compute(Op Operator, Wide A, Wide B) {
  const auto If = [](bool Defined, auto Result) {
    return Defined ? std::optional<Wide>(Result()) : std::nullopt;
  };
  const bool Divides = A >= 0 && B > 0, Shifts = A >= 0 && B >= 0 && B < 63;
  switch (Operator) {
  case Op::Add:
    return A + B;
  case Op::Subtract:
    return A - B;
  case Op::Multiply:
    return A * B;
  case Op::Divide:
    return If(Divides, [&] { return A / B; });
  case Op::Remainder:
    return If(Divides, [&] { return A % B; });
  case Op::ShiftLeft:
    return If(Shifts, [&] { return A << B; });
  case Op::ShiftRight:
    return If(Shifts, [&] { return A >> B; });
  case Op::BitAnd:
    // A mask divides the other operand, and one of 32 bits is for 32 bits.
    return If(A >= 0 && B >= 0 && A >> 31 != 1 && B >> 31 != 1,
              [&] { return A & B; });
  case Op::BitOr:
    return A | B;
  case Op::BitXor:
    return A ^ B;
  case Op::Less:
    return A < B;
  case Op::LessEqual:
    return A <= B;
  case Op::Greater:
    return A > B;
  case Op::GreaterEqual:
    return A >= B;
  case Op::Equal:
    return A == B;
  default:
    return A != B;
  }
}

template <typename T>
Sample<T> select(T Made, const Truth &If, const Sample<T> &Then,
                 const Sample<T> &Else) {
  Sample<T> Result{Made, Else.Values,
                   "(" + If.Text + " ? " + Then.Text + " : " + Else.Text + ")"};
  for (size_t Point = 0; Point != If.Values.size(); ++Point)
    if (If.Values[Point])
      Result.Values[Point] = Then.Values[Point];
  return Result;
}

} // namespace

unsigned seedCount() {
  const char *Given = std::getenv("OPENCL_TIDY_SEEDS");
  return Given ? std::stoul(Given) : 3000;
}

World::World(unsigned Seed, Scale Size) : Seed(Seed), Size(Size), Random(Seed) {
  for (const char *Name : {"a", "b", "c"}) {
    const bool Unsigned = Size == Natural || pick(0, 2) == 0;
    Number Input{Math.fresh(Symbol::Input, Unsigned ? 0 : INT64_MIN), {}, Name};
    while (Input.Values.size() != PointCount)
      if (const int64_t Value = value(); Value >= 0 || !Unsigned)
        Input.Values.push_back(Value);
    Inputs.push_back(std::move(Input));
  }
}

int64_t World::value() {
  if (Size != Huge || pick(0, 1))
    return pick(Size == Natural ? 0 : -6, 9);
  constexpr int64_t Edges[] = {INT32_MAX, UINT32_MAX, 3037000500,
                               int64_t{1} << 62, INT64_MAX - 1};
  const int64_t Edge = Edges[pick(0, std::size(Edges) - 1)];
  const int64_t Near = Edge + pick(-1, 1);
  return pick(0, 2) ? Near : ~Near;
}

Number World::leaf() {
  if (pick(0, 1))
    return Inputs[pick(0, 2)];
  const int64_t Value = value(), Form = pick(0, 5);
  const std::vector<Wide> Values(PointCount, Value);
  const std::string Digits = std::to_string(Value);
  if (Form == 0)
    return {Math.named("N", Value), Values, "named(" + Digits + ")"};
  if (Form == 1 && Value > 0)
    return {Math.sizeOf(nullptr, Value), Values, "sizeof(" + Digits + ")"};
  return {Math.number(Value), Values, Digits};
}

Number World::apply(Op Operator, const Number &A, const Number &B) {
  const auto *Entry = llvm::find_if(
      Arithmetic, [&](auto &Known) { return Known.first == Operator; });
  Number Result{Math.apply(Operator, A.Made, B.Made),
                {},
                "(" + A.Text + " " + Entry->second + " " + B.Text + ")"};
  for (size_t Point = 0; Point != PointCount; ++Point) {
    const auto Value = compute(Operator, A.Values[Point], B.Values[Point]);
    if (!Value || *Value < INT64_MIN || *Value > INT64_MAX)
      Live[Point] = false;
    Result.Values.push_back(Live[Point] ? *Value : 0);
  }
  return Result;
}

Number World::number(unsigned Depth) {
  const int64_t Form = Depth == 0 ? 0 : pick(0, 9);
  if (Form == 0)
    return leaf();
  const Number A = number(Depth - 1), B = number(pick(0, Depth - 1));
  if (Form == 1) {
    const Truth If = truth(Depth - 1);
    return select(Math.choice(If.Made, A.Made, B.Made), If, A, B);
  }
  // Sums, products and quotients are what sizes are mostly made of.
  const int64_t Last = Form < 8 ? 3 : std::size(Arithmetic) - 1;
  return apply(Arithmetic[pick(0, Last)].first, A, B);
}

Truth World::truth(unsigned Depth) {
  if (Depth != 0 && pick(0, 3) == 0) {
    const Truth If = truth(Depth - 1), Then = truth(Depth - 1);
    const int64_t Form = pick(0, 3);
    const Truth Else =
        Form < 2 ? Truth{Math.always(Form), std::vector<Wide>(PointCount, Form),
                         std::to_string(Form)}
                 : truth(Depth - 1);
    return select(Math.select(If.Made, Then.Made, Else.Made), If, Then, Else);
  }
  const Number A = number(Depth), B = number(pick(0, Depth));
  const auto [Operator, Sign] = Comparisons[pick(0, 5)];
  Truth Result{Math.compare(Operator, A.Made, B.Made),
               {},
               "(" + A.Text + " " + Sign + " " + B.Text + ")"};
  for (size_t Point = 0; Point != PointCount; ++Point)
    Result.Values.push_back(
        *compute(Operator, A.Values[Point], B.Values[Point]));
  return Result;
}

void World::assume(const Truth &Fact) {
  Reached = Reached.with(Fact.Made);
  Facts += ", given " + Fact.Text;
  for (size_t Point = 0; Point != PointCount; ++Point)
    Live[Point] = Live[Point] && Fact.Values[Point];
}

std::vector<size_t> World::points() const {
  std::vector<size_t> Points;
  for (size_t Point = 0; Point != PointCount; ++Point)
    if (Live[Point])
      Points.push_back(Point);
  return Points;
}

Model World::at(size_t Point) const {
  Model Result(Scenario(Start), {});
  for (const Number &Input : Inputs)
    Result.set(*Input.Made.asSymbol(),
               static_cast<int64_t>(Input.Values[Point]));
  return Result;
}

std::string World::describe(size_t Point) const {
  std::string Text = Facts + ", at";
  for (const Number &Input : Inputs)
    Text += " " + Input.Text + "=" +
            std::to_string(static_cast<int64_t>(Input.Values[Point]));
  return Text + " (seed " + std::to_string(Seed) + ")";
}

} // namespace ocltidy::symbolic
