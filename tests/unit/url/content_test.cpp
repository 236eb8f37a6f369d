#include "base/json.h"
#include "base/strings.h"
#include "shared_data.h"
#include "url/data_url.h"
#include "url/encoding.h"
#include "url/mime_type.h"

namespace skiff::url {
namespace {

Encoding named(std::string_view label) {
  return Encoding::for_label(label).value_or(Encoding::replacement());
}
std::string serialized(const std::optional<MimeType>& type) { return type ? type->serialize() : ""; }

std::string decode_bytewise(std::string_view bytes, std::string_view label) {
  const auto decoder = Decoder::create(named(label));
  std::string text;
  for (const char byte : bytes) decoder->decode({&byte, 1}, false, text);
  decoder->decode({}, true, text);
  return text;
}

TEST(Encoding, FindsLabels) {
  EXPECT_EQ(named(" Latin1\n").name(), "windows-1252");
  EXPECT_EQ(named("sjis").name(), "Shift_JIS");
  EXPECT_FALSE(Encoding::for_label("utf-7"));
}

TEST(Encoding, DecodesWholeOrAcrossChunks) {
  const std::vector<std::array<std::string_view, 3>> cases{
      {"utf-8", "a\xF0\x9F\x98\x80\xE2\x82z\xED\xA0\x80\xC3", "a😀\uFFFDz\uFFFD\uFFFD\uFFFD\uFFFD"},
      {"utf-16le", "\x3D\xD8\x01\xDE\x3D\xD8\xAC\x20\x01", "😁\uFFFD€\uFFFD"},
      {"latin1", "\x80\xE9\x81", "€é\u0081"},
      {"iso-8859-16", "\xAA", "Ș"},
      {"koi8-r", "\xD6", "ж"},
      {"shift_jis", "\x93\xFA\x96\x7B\x93", "日本\uFFFD"},
      {"iso-2022-jp", "\x1B$BF|\x1B(Ba", "日a"},
      {"gbk", "\xD6\xD0", "中"},
      {"big5", "\xA4\xA4", "中"},
      {"euc-kr", "\xC7\xD1", "한"}};
  for (const auto& [label, bytes, text] : cases) {
    EXPECT_EQ(decode(bytes, named(label)), text) << label;
    EXPECT_EQ(decode_bytewise(bytes, label), text) << label;
  }
}

TEST(Encoding, AByteOrderMarkWins) { EXPECT_EQ(decode("\xEF\xBB\xBFé", Encoding::windows_1252()), "é"); }

TEST(Encoding, EncodesWhatIsMissingAsReferences) {
  EXPECT_EQ(encode("€日", Encoding::windows_1252()), "\x80&#26085;");
  EXPECT_EQ(encode("日한", named("shift_jis")), "\x93\xFA&#54620;");
}

TEST(MimeTypeConformance, Parsing) {
  for (const char* file : {"mime/mime-types.json", "mime/generated-mime-types.json"}) {
    const Json cases = Json::parse(SHARED_DATA_OR_SKIP(file)).value();
    for (const Json& test : cases.items())
      EXPECT_EQ(serialized(MimeType::parse(test["input"].string())), test["output"].string()) << test.dump();
  }
}

TEST(MimeTypeConformance, Extraction) {
  const Json cases = Json::parse(SHARED_DATA_OR_SKIP("mime/content-types.json")).value();
  for (const Json& test : cases.items()) {
    std::vector<std::string> values;
    for (const Json& value : test["contentType"].items()) values.push_back(value.string());
    EXPECT_EQ(serialized(MimeType::extract(join(values, ", "))), test["mimeType"].string()) << test.dump();
  }
}

TEST(MimeTypeConformance, Groups) {
  const Json cases = Json::parse(SHARED_DATA_OR_SKIP("mime/mime-groups.json")).value();
  for (const Json& test : cases.items()) {
    const MimeType type = MimeType::parse(test["input"].string()).value_or(MimeType("x/x"));
    const std::map<std::string, bool> groups{
        {"image", type.is_image()},     {"audio or video", type.is_audio_or_video()},
        {"font", type.is_font()},       {"ZIP-based", type.is_zip_based()},
        {"archive", type.is_archive()}, {"XML", type.is_xml()},
        {"HTML", type.is_html()},       {"scriptable", type.is_scriptable()},
        {"JSON", type.is_json()},       {"JavaScript", type.is_javascript()}};
    for (const auto& [group, is_member] : groups)
      EXPECT_EQ(is_member, std::ranges::contains(test["groups"].items(), Json(group)))
          << group << test.dump();
  }
}

TEST(DataUrlConformance, Processing) {
  const Json cases = Json::parse(SHARED_DATA_OR_SKIP("data-urls/data-urls.json")).value();
  for (const Json& test : cases.items()) {
    SCOPED_TRACE(test.dump());
    const std::optional<DataUrl> data = DataUrl::parse(Url::parse(test.at(0).string()).value_or(Url()));
    EXPECT_EQ(!data, test.at(1).is_null());
    if (!data) continue;
    std::string body;
    for (const Json& byte : test.at(2).items()) body += static_cast<char>(byte.integer());
    EXPECT_EQ(data->body, body);
    const std::string& type = test.at(1).string();
    EXPECT_EQ(data->mime_type.serialize(), type.empty() ? "text/plain;charset=US-ASCII" : type);
  }
}

}  // namespace
}  // namespace skiff::url
