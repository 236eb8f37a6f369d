#include "engine/web/layout/svg_syntax.h"

#include <charconv>
#include <numbers>

#include "base/strings.h"

namespace skiff::web::layout {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

class NumberReader {
 public:
  explicit NumberReader(std::string_view text) : rest_(text) {}

  // 0 at the end.
  char peek() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n\r,+"), rest_.size()));
    return rest_.empty() ? '\0' : rest_.front();
  }
  char take_character() {
    const char c = peek();
    if (c != '\0') rest_.remove_prefix(1);
    return c;
  }
  float number() {
    peek();
    float value = 0;
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), value);
    has_failed = has_failed || error != std::errc() || !std::isfinite(value);
    rest_.remove_prefix(end - rest_.begin());
    return has_failed ? 0 : value;
  }
  Point point(Point origin) { return origin + Point{number(), number()}; }

  bool has_failed = false;

 private:
  std::string_view rest_;
};

Matrix rotation(float radians) {
  return {std::cos(radians), std::sin(radians), -std::sin(radians), std::cos(radians)};
}

Point toward(Point from, Point to, float share) {
  return from + Point{(to.x - from.x) * share, (to.y - from.y) * share};
}

// In a space where the ellipse is the unit circle.
// https://svgwg.org/svg2-draft/implnote.html#ArcConversionEndpointToCenter
void add_arc(PathSink& sink, Point from, Point radii, float degrees, bool is_large, bool is_clockwise,
             Point to) {
  Matrix to_page = rotation(degrees * pi / 180) * Matrix{.a = std::abs(radii.x), .d = std::abs(radii.y)};
  const std::optional<Matrix> to_circle = to_page.inverse();
  if (!to_circle || from == to) return sink.line_to(to);
  const Point chord = to_circle->map(to) - to_circle->map(from);
  const float half = std::hypot(chord.x, chord.y) / 2;
  const float radius = std::max(half, 1.F);
  const float lift = std::sqrt(std::max(0.F, (radius * radius) - (half * half))) / (2 * half) *
                     (is_large == is_clockwise ? -1.F : 1.F);
  const Point start = to_circle->map(from);
  const Point center = start + Point{(chord.x / 2) - (chord.y * lift), (chord.y / 2) + (chord.x * lift)};
  to_page = to_page * Matrix{radius, 0, 0, radius, center.x, center.y};

  const float begin = std::atan2(start.y - center.y, start.x - center.x);
  const float small_sweep = 2 * std::asin(std::min(1.F, half / radius));
  const float step = (is_large ? (2 * pi) - small_sweep : small_sweep) * (is_clockwise ? 1.F : -1.F) / 4;
  const float reach = 4 * std::tan(step / 4) / 3;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Matrix first = to_page * rotation(begin + (step * static_cast<float>(quarter)));
    const Matrix second = first * rotation(step);
    sink.curve_to(first.map(Point{1, reach}), second.map(Point{1, -reach}), second.map(Point{1, 0}));
  }
}

class PathReader {
 public:
  PathReader(PathSink& sink, std::string_view data) : sink_(sink), in_(data) {}

  void read() {
    for (char command = '\0'; in_.peek() != '\0' && !in_.has_failed;) {
      if (is_ascii_alpha(in_.peek()))
        command = in_.take_character();
      else if (to_ascii_lower(command) == 'm')
        command = command == 'm' ? 'l' : 'L';
      else if (to_ascii_lower(command) == 'z')
        return;
      step(to_ascii_lower(command), is_ascii_lower(command) ? at_ : Point{});
      last_command_ = to_ascii_lower(command);
    }
  }

 private:
  // A smooth curve's first handle mirrors the last one.
  Point mirrored(std::string_view after) const {
    return after.contains(last_command_) ? toward(handle_, at_, 2) : at_;
  }

  void step(char command, Point origin) {
    const Point from = at_;
    if (command == 'c' || command == 's') {
      const Point first = command == 'c' ? in_.point(origin) : mirrored("cs");
      handle_ = in_.point(origin);
      sink_.curve_to(first, handle_, at_ = in_.point(origin));
    } else if (command == 'q' || command == 't') {
      handle_ = command == 'q' ? in_.point(origin) : mirrored("qt");
      at_ = in_.point(origin);
      sink_.curve_to(toward(from, handle_, 2.F / 3), toward(at_, handle_, 2.F / 3), at_);
    } else if (command == 'a') {
      const Point radii = in_.point({});
      const float degrees = in_.number();
      const bool is_large = in_.take_character() == '1';
      const bool is_clockwise = in_.take_character() == '1';
      add_arc(sink_, from, radii, degrees, is_large, is_clockwise, at_ = in_.point(origin));
    } else if (command == 'z') {
      sink_.close_path();
      at_ = start_;
    } else if (command == 'm') {
      sink_.move_to(start_ = at_ = in_.point(origin));
    } else {
      in_.has_failed = !std::string_view("lhv").contains(command);
      if (command != 'v') at_.x = origin.x + in_.number();
      if (command != 'h') at_.y = origin.y + in_.number();
      if (!in_.has_failed) sink_.line_to(at_);
    }
  }

  PathSink& sink_;
  NumberReader in_;
  Point at_;
  Point start_;
  Point handle_;
  char last_command_ = 'm';
};

Matrix transform_named(std::string_view name, std::vector<float> n) {
  if (name == "scale" && n.size() == 1) n.push_back(n[0]);
  n.resize(6);
  if (name == "matrix") return {n[0], n[1], n[2], n[3], n[4], n[5]};
  if (name == "translate") return Matrix::translation({n[0], n[1]});
  if (name == "scale") return {.a = n[0], .d = n[1]};
  if (name == "rotate")
    return Matrix::translation({n[1], n[2]}) * rotation(n[0] * pi / 180) *
           Matrix::translation({-n[1], -n[2]});
  const float slope = std::tan(n[0] * pi / 180);
  return {.b = name == "skewY" ? slope : 0, .c = name == "skewX" ? slope : 0};
}

}  // namespace

Point point_on_curve(const std::array<Point, 4>& controls, float t) {
  const auto& [start, first, second, end] = controls;
  const Point middle = toward(first, second, t);
  return toward(toward(toward(start, first, t), middle, t), toward(middle, toward(second, end, t), t), t);
}

std::vector<float> parse_svg_numbers(std::string_view text) {
  std::vector<float> numbers;
  NumberReader in(text);
  for (float number = in.number(); !in.has_failed; number = in.number()) numbers.push_back(number);
  return numbers;
}

Matrix parse_svg_transform(std::string_view text) {
  Matrix matrix;
  for (std::string_view item : split(text, ')')) {
    item.remove_prefix(std::min(item.find_first_not_of(" \t\n\r,"), item.size()));
    const size_t open = item.find('(');
    if (open != std::string_view::npos)
      matrix = matrix * transform_named(trim(item.substr(0, open)), parse_svg_numbers(item.substr(open + 1)));
  }
  return matrix;
}

void add_svg_path(PathSink& sink, std::string_view data) { PathReader(sink, data).read(); }

}  // namespace skiff::web::layout
