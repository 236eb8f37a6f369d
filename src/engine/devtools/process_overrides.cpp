// The overrides that hold for a whole process, and so for a page's popups too.
#include "engine/devtools/session.h"
#include "engine/js/locale.h"
#include "engine/page/page.h"
#include "engine/runtime/throttle.h"
#include "engine/web/html/settings.h"
#include "engine/web/layout/text/web_fonts.h"

namespace skiff::devtools {
namespace {

// A value that sessions override. The latest word counts, and the last to leave restores the original.
template <class Value>
class Overridden {
 public:
  Overridden(Value original, void (*apply)(const Value&)) : original_(std::move(original)), apply_(apply) {}

  void set(const void* owner, std::optional<Value> value) {
    const Value before = current();
    std::erase_if(overrides_, [owner](const auto& each) { return each.first == owner; });
    if (value) overrides_.emplace_back(owner, std::move(*value));
    if (current() != before) apply_(current());
  }

 private:
  const Value& current() const { return overrides_.empty() ? original_ : overrides_.back().second; }

  Value original_;
  void (*apply_)(const Value&);
  std::vector<std::pair<const void*, Value>> overrides_;
};

using FontFamilies = decltype(web::Settings::font_families);

void use_font_families(const FontFamilies& families) {
  web::settings.font_families = families;
  for (const page::Page* page : page::Page::open_pages())
    for (const page::Frame* frame : page->frames()) web::layout::lay_out_text_again(frame->document());
}

// Made on first use, when the host's settings are in place.
struct Overrides {
  static Overrides& get() {
    static auto& overrides = *new Overrides;
    return overrides;
  }

  Overridden<std::string> locale{js::locale(), js::set_locale};
  Overridden<std::string> time_zone{js::time_zone(), js::set_time_zone};
  Overridden<double> slowdown{1, [](const double& rate) { runtime::throttle::set_rate(rate); }};
  Overridden<bool> bypasses_csp{false, [](const bool& bypasses) { web::settings.bypass_csp = bypasses; }};
  Overridden<FontFamilies> font_families{{}, use_font_families};
};

std::optional<std::string> unless_empty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

class ProcessOverrides : public Domain {
 public:
  using Domain::Domain;
  ~ProcessOverrides() override {
    if (!has_overridden_) return;
    Overrides& all = Overrides::get();
    all.locale.set(this, {});
    all.time_zone.set(this, {});
    all.slowdown.set(this, {});
    all.bypasses_csp.set(this, {});
    all.font_families.set(this, {});
  }

 protected:
  Overrides& overrides() {
    has_overridden_ = true;
    return Overrides::get();
  }

 private:
  bool has_overridden_ = false;
};

class EmulationOverrides final : public ProcessOverrides {
 public:
  using ProcessOverrides::ProcessOverrides;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command,
                    {{"setLocaleOverride", &EmulationOverrides::set_locale},
                     {"setTimezoneOverride", &EmulationOverrides::set_time_zone},
                     {"setCPUThrottlingRate", &EmulationOverrides::set_slowdown}});
  }

 private:
  Outcome set_locale(const Command& command) {
    const std::string& name = command.params["locale"].string();
    if (!name.empty() && !js::is_locale(name)) return fail("Invalid locale name");
    overrides().locale.set(this, unless_empty(name));
    return {};
  }

  Outcome set_time_zone(const Command& command) {
    const std::string name = TRY(command.string("timezoneId"));
    if (!name.empty() && !js::is_time_zone(name)) return fail(CdpError::BadValue, "Invalid timezone id");
    overrides().time_zone.set(this, unless_empty(name));
    return {};
  }

  Outcome set_slowdown(const Command& command) {
    overrides().slowdown.set(this, std::max(TRY(command.number("rate")), 1.0));
    return {};
  }
};

class PageOverrides final : public ProcessOverrides {
 public:
  using ProcessOverrides::ProcessOverrides;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command,
                    {{"setBypassCSP", &PageOverrides::set_bypass_csp},
                     {"setFontFamilies", &PageOverrides::set_font_families}});
  }

 private:
  Outcome set_bypass_csp(const Command& command) {
    overrides().bypasses_csp.set(this, TRY(command.boolean("enabled")) ? std::optional(true) : std::nullopt);
    return {};
  }

  Outcome set_font_families(const Command& command) {
    if (std::exchange(has_set_fonts_, true)) return fail("Font families can only be set once");
    FontFamilies families;
    for (const auto& [key, family] : command.params["fontFamilies"].members()) {
      const std::string generic = key == "sansSerif" ? "sans-serif" : key;
      families.emplace_back(generic == "fixed" ? "monospace" : generic, family.string());
    }
    overrides().font_families.set(this, std::move(families));
    return {};
  }

  bool has_set_fonts_ = false;
};

}  // namespace

std::unique_ptr<Domain> make_emulation_overrides(Session& session) {
  return std::make_unique<EmulationOverrides>(session);
}
std::unique_ptr<Domain> make_page_overrides(Session& session) {
  return std::make_unique<PageOverrides>(session);
}

}  // namespace skiff::devtools
