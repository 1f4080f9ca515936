#include "driver/report/html/Drawing.h"
#include "driver/report/html/Markup.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace ocltidy::driver {

/// In the drawing's units. A bar has its label above it.
static constexpr double Width = 640, NarrowestBar = 3;
static constexpr unsigned RowHeight = 38, LabelHeight = 16, BarHeight = 14;

namespace {

class Drawing {
public:
  Drawing(const Footprint &Bytes, raw_ostream &OS)
      : Size(Bytes.Size),
        Extent(std::max({Bytes.Size, Bytes.Touched.End, Bytes.Meant.End})),
        OS(OS) {}

  void row(StringRef Class, ByteRange Range, const std::string &Label,
           bool MarksExcess = false) {
    OS << formatv(R"(<text x="0" y="{0}">{1}</text>)", Top + LabelHeight - 4,
                  escapeHtml(Label));
    const uint64_t Split =
        MarksExcess ? std::clamp(Size, Range.Begin, Range.End) : Range.End;
    bar(Class, {Range.Begin, Split});
    bar("outside", {Split, Range.End});
    Top += RowHeight;
  }

private:
  void bar(StringRef Class, ByteRange Range) {
    if (Range.empty())
      return;
    const double Length =
        std::max(scale(Range.End - Range.Begin), NarrowestBar);
    OS << formatv(
        R"(<rect class="{0}" x="{1:F1}" y="{2}" width="{3:F1}" height="{4}"/>)",
        Class, std::min(scale(Range.Begin), Width - Length), Top + LabelHeight,
        Length, BarHeight);
  }
  double scale(uint64_t Bytes) const {
    return Width * static_cast<double>(Bytes) / static_cast<double>(Extent);
  }

  uint64_t Size, Extent;
  raw_ostream &OS;
  unsigned Top = 0;
};

} // namespace

static std::string describe(ByteRange Range) {
  return Range.End - Range.Begin == 1
             ? "byte " + utostr(Range.Begin)
             : "bytes " + utostr(Range.Begin) + " to " + utostr(Range.End - 1);
}

void drawFootprint(const Footprint &Bytes, raw_ostream &OS) {
  if (Bytes.Memory.empty())
    return;
  const std::string Has = Bytes.Memory + " has " + counted(Bytes.Size, "byte");
  std::string Touched = "touched: " + describe(Bytes.Touched);
  if (Bytes.Touched.End > Bytes.Size)
    Touched +=
        ", " +
        utostr(Bytes.Touched.End - std::max(Bytes.Size, Bytes.Touched.Begin)) +
        " of them past its end";
  OS << formatv(
      R"(<figure><svg viewBox="0 0 {0:F0} {1}" role="img" aria-label="{2}">)",
      Width, RowHeight * (Bytes.Meant.empty() ? 2 : 3),
      escapeHtml(Has + "; " + Touched));
  Drawing Figure(Bytes, OS);
  Figure.row("memory", {0, Bytes.Size}, Has);
  Figure.row("touched", Bytes.Touched, Touched, /*MarksExcess=*/true);
  if (!Bytes.Meant.empty())
    Figure.row("meant", Bytes.Meant, "meant: " + describe(Bytes.Meant));
  OS << "</svg>";
  if (Bytes.IsExample)
    OS << "<figcaption>An example: the numbers depend on the program's "
          "input.</figcaption>";
  OS << "</figure>\n";
}

} // namespace ocltidy::driver
