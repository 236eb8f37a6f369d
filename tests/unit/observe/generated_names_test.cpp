#include "observe/elements/generated_names.h"

#include <gtest/gtest.h>

namespace skiff::observe {
namespace {

TEST(GeneratedNames, HashesAndCountersAreGenerated) {
  for (const char* name : {"css-1q2w3e", "sc-bdVaJa", "Button_primary__3xK9a", "Nav_link__xKqPz",
                           ":r1:", "_r_a_", "ember412", "mat-input-3", "field-9f86d081", "x1n2onr6"})
    EXPECT_TRUE(looks_generated(name)) << name;
}

TEST(GeneratedNames, WhatPeopleWriteIsNot) {
  for (const char* name : {"id_username", "addressLine1", "addToCartButton", "product-12345", "col-md-6",
                           "h1", "mat-button", "card__title--large", "oauth2", "searchbar"})
    EXPECT_FALSE(looks_generated(name)) << name;
}

}  // namespace
}  // namespace skiff::observe
