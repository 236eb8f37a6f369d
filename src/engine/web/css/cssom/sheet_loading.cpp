#include "engine/web/css/cssom/sheet_loading.h"

#include "base/strings.h"
#include "engine/web/csp/enforcement.h"
#include "engine/web/css/cssom/at_rules.h"
#include "engine/web/css/cssom/style_sheet_list.h"
#include "engine/web/dom/document.h"
#include "engine/web/fetch/fetch.h"
#include "engine/web/html/document_load.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/scripting/script_runner.h"
#include "engine/web/html/settings.h"

namespace skiff::web {
namespace {

constexpr int max_import_depth = 16;

// https://drafts.csswg.org/css-syntax/#input-byte-stream
std::string decode_sheet(const WholeResponse& response, const Document& document) {
  const std::optional<url::MimeType> type = response.head.headers.mime_type();
  std::optional<url::Encoding> encoding = type ? type->encoding() : std::nullopt;
  constexpr std::string_view declared = "@charset \"";
  if (const std::string_view body = response.body; !encoding && body.starts_with(declared))
    encoding = url::Encoding::for_label(
                   body.substr(declared.size(), body.find('"', declared.size()) - declared.size()))
                   .transform(&url::Encoding::for_output);
  if (!encoding) encoding = url::Encoding::for_label(document.encoding());
  return url::decode(response.body, encoding.value_or(url::Encoding::utf8()));
}

bool is_style_sheet(const Result<WholeResponse>& response, const Document& document) {
  if (!response || !response->head.is_ok()) return false;
  const std::optional<url::MimeType> type = response->head.headers.mime_type();
  return !type || type->essence() == "text/css" ||
         (document.in_quirks_mode() && response->head.is_cors_same_origin());
}

// One element's sheet, and the fetches that it still waits for.
class SheetOwner final : public js::Cell {
 public:
  explicit SheetOwner(Element& element) : element_(&element) {}

  CSSStyleSheet* sheet() const { return sheet_; }
  std::string_view media() const { return element_->attribute_or_empty("media"_atom); }

  void begin(bool is_from_parser) {
    drop();
    loading_in_ = &element_->document();
    has_failed_ = false;
    DocumentLoad::of(*loading_in_).delay_load_event();
    blocks_scripts_ = is_from_parser && MediaList::matches_text(media(), css::viewport_of(*loading_in_));
    if (blocks_scripts_) ScriptRunner::of(*loading_in_).begin_blocking_style();
  }

  void install(CSSStyleSheet& sheet) {
    sheet_ = &sheet;
    scope_ = &StyleSheetList::of(element_->root());
    scope_->add(sheet);
  }

  void fetch(FetchRequest request, CSSStyleSheet::Origin origin, std::function<void(CSSStyleSheet&)> take) {
    ++pending_;
    const js::Persistent<CSSRule> keeps_rule(origin.owner_rule);
    fetches_.emplace_back(
        fetch_whole(&element_->document().global_scope(), std::move(request),
                    [self = js::Persistent<SheetOwner>(this), keeps_rule, origin,
                     take = std::move(take)](const Result<WholeResponse>& response) mutable {
                      if (is_style_sheet(response, *origin.document)) {
                        origin.location = response->head.url;
                        origin.is_readable = response->head.is_cors_same_origin();
                        take(*CSSStyleSheet::from_text(origin, decode_sheet(*response, *origin.document),
                                                       origin.owner_node ? self->media() : ""));
                      } else {
                        self->has_failed_ = true;
                      }
                      --self->pending_;
                      self->end_if_loaded();
                    }));
  }

  void end_if_loaded() {
    if (pending_ > 0 || !loading_in_) return;
    fetches_.clear();
    const Atom type = has_failed_ ? "error"_atom : "load"_atom;
    loading_in_->global_scope().queue_task(
        [element = js::Persistent<Element>(element_), type] { fire_event(*element, type); });
    release_document();
  }

  void drop() {
    for (Fetch* fetch : std::exchange(fetches_, {})) fetch->cancel();
    pending_ = 0;
    release_document();
    if (!sheet_) return;
    sheet_->clear_owner();
    scope_.Release()->remove(*sheet_.Release());
  }

  void Trace(js::Visitor* visitor) const override {
    js::trace(visitor, element_, sheet_, scope_, loading_in_, fetches_);
  }

 private:
  void release_document() {
    Document* document = loading_in_.Release();
    if (document && blocks_scripts_) ScriptRunner::of(*document).end_blocking_style();
    if (document) DocumentLoad::of(*document).release_load_event();
  }

  js::Member<Element> element_;
  js::Member<CSSStyleSheet> sheet_;
  js::Member<StyleSheetList> scope_;
  js::Member<Document> loading_in_;
  std::vector<js::Member<Fetch>> fetches_;
  int pending_ = 0;
  bool blocks_scripts_ = false;
  bool has_failed_ = false;
};

}  // namespace

CSSStyleSheet* sheet(Element& owner) {
  const auto* state = owner.find_supplement<SheetOwner>();
  return state ? state->sheet() : nullptr;
}

void use_own_text_as_sheet(Element& owner, bool is_from_parser) {
  const std::string_view type = owner.attribute_or_empty("type"_atom);
  if (!owner.is_connected() || (!type.empty() && !equals_ignoring_case(type, "text/css")))
    return drop_sheet(owner);
  auto& state = owner.supplement<SheetOwner>();
  std::string text = owner.child_text();
  if (!csp::allows_inline(owner, "style-src-elem", text)) return drop_sheet(owner);
  state.begin(is_from_parser && text.contains("@import"));
  state.install(*CSSStyleSheet::from_text({&owner.document(), &owner}, std::move(text), state.media()));
  state.end_if_loaded();
}

void load_linked_sheet(Element& owner, FetchRequest request, bool is_from_parser,
                       bool is_explicitly_enabled) {
  auto& state = owner.supplement<SheetOwner>();
  const bool is_alternate =
      !is_explicitly_enabled && has_token(to_ascii_lower(owner.attribute_or_empty("rel"_atom)), "alternate");
  state.begin(is_from_parser && !is_alternate);
  state.fetch(std::move(request), {&owner.document(), &owner}, [&state, is_alternate](CSSStyleSheet& loaded) {
    state.install(loaded);
    loaded.set_disabled(is_alternate);
  });
}

void drop_sheet(Element& owner) {
  if (auto* state = owner.find_supplement<SheetOwner>()) state->drop();
}

void sheet_media_changed(Element& owner) {
  if (const CSSStyleSheet* current = sheet(owner))
    current->media().set_media_text(owner.attribute_or_empty("media"_atom));
}

void load_import(CSSImportRule& rule) {
  Element* owner = rule.sheet().root_owner();
  const std::optional<url::Url> url = url::Url::parse(rule.href(), &rule.sheet().base_url());
  if (!owner || !owner->document().window() || !url || !rule.is_supported() || !settings.loads_stylesheets)
    return;
  int depth = 0;
  for (const CSSRule* above = &rule; above; above = above->sheet().owner_rule())
    if (++depth > max_import_depth || above->sheet().location() == url) return;
  owner->supplement<SheetOwner>().fetch(FetchRequest::for_element(*url, "style", nullptr),
                                        {.document = &owner->document(), .owner_rule = &rule},
                                        [&rule](CSSStyleSheet& loaded) { rule.set_style_sheet(loaded); });
}

}  // namespace skiff::web
