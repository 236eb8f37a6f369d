#include <gtest/gtest.h>

#include "host/net/address_policy.h"
#include "host/net/robots.h"
#include "host/net/wildcard.h"

namespace skiff::net {
namespace {

bool allows(const AddressPolicy& policy, std::string_view address, std::string_view host = "site.test") {
  return policy.allows(host, parse_ip_address(address).value());
}

TEST(AddressPolicy, KnowsPrivateAddressesInEveryForm) {
  AddressPolicy policy;
  policy.block_private_networks();
  for (const char* address :
       {"0.0.0.0", "10.1.2.3", "127.0.0.1", "169.254.0.1", "172.31.255.255", "100.64.0.1", "[::1]",
        "::", "fd00::1", "fe80::1", "::ffff:10.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::"})
    EXPECT_FALSE(allows(policy, address)) << address;
  for (const char* address : {"172.32.0.0", "203.0.113.9", "2001:db8::1", "64:ff9b::203.0.113.9"})
    EXPECT_TRUE(allows(policy, address)) << address;
}

TEST(AddressPolicy, ExemptionsReachOnlyWhatTheyName) {
  AddressPolicy policy;
  policy.block_private_networks();
  ASSERT_TRUE(policy.allow_private("Intranet.test") && policy.allow_private("10.0.0.0/9"));
  ASSERT_TRUE(policy.block("203.0.113.0/24") && policy.block("-203.0.113.9"));
  EXPECT_TRUE(allows(policy, "192.168.0.1", "intranet.test"));
  EXPECT_TRUE(allows(policy, "10.127.0.1"));
  EXPECT_FALSE(allows(policy, "10.128.0.1"));
  EXPECT_FALSE(allows(policy, "203.0.113.8", "intranet.test"));
  EXPECT_TRUE(allows(policy, "203.0.113.9"));
}

TEST(AddressPolicy, RefusesInternalNamesAndKeepsExemptionsToTheirPort) {
  AddressPolicy policy;
  policy.block_private_networks();
  ASSERT_TRUE(policy.allow_private("wiki.internal:8080") && policy.allow_private("[::1]:81"));
  for (const char* host :
       {"localhost.", "a.localhost", "printer.local", "wiki.internal", "nas.home.arpa", "[::1]", "192.0.0.8",
        "192.168.1.1", "198.19.0.1", "224.0.0.1", "255.255.255.255", "[ff02::1]"})
    EXPECT_TRUE(policy.refuses_unresolved(host, 80)) << host;
  EXPECT_FALSE(policy.refuses_unresolved("wiki.internal", 8080));
  EXPECT_FALSE(policy.refuses_unresolved("[::1]", 81));
  EXPECT_FALSE(policy.refuses_unresolved("internal.test", 80));
  EXPECT_FALSE(policy.allow_private("wiki.internal:0"));
}

TEST(Wildcard, MatchesWholeTexts) {
  EXPECT_TRUE(matches_wildcard("*", ""));
  EXPECT_TRUE(matches_wildcard("a*b*c", "a-c-b-c"));
  EXPECT_FALSE(matches_wildcard("ab*ba", "aba"));
  EXPECT_FALSE(matches_wildcard("a", "ab"));
}

TEST(Robots, TheLongestMatchDecidesAndAllowWinsTies) {
  const auto rules = RobotsRules::parse(
      "\xEF\xBB\xBFuser-agent: *\r\nDisallow: /shop # note\rAllow: /shop/open\nDisallow: /*.pdf$\n"
      "Allow: /tie\nDisallow: /tie\nDisallow: /caf\xC3\xA9\nDisallow: /%7euser\nDisallow:\n",
      "Skiff");
  for (const char* path : {"/", "/shop/open/1", "/a.pdf?x", "/tie"}) EXPECT_TRUE(rules.allows(path)) << path;
  for (const char* path : {"/shop?x", "/a/b.pdf", "/caf%c3%a9", "/~user"})
    EXPECT_FALSE(rules.allows(path)) << path;
}

TEST(Robots, OurOwnGroupsReplaceTheGeneralOne) {
  const auto rules = RobotsRules::parse(
      "User-agent: *\nDisallow: /\n\nUser-agent: other\nUser-agent: SKIFF/1\nDisallow: /a\n"
      "User-agent: skiffle\nDisallow: /b\nUser-agent: skiff\nDisallow: /c",
      "Skiff");
  EXPECT_FALSE(rules.allows("/a"));
  EXPECT_TRUE(rules.allows("/b"));
  EXPECT_FALSE(rules.allows("/c"));
}

}  // namespace
}  // namespace skiff::net
