import { startDjango } from "./django.js";

export const djangoAdmin = {
  name: "Django admin",
  start: startDjango,
  path: "/admin/library/book/",
  async flow(user, { username, password }) {
    await user.fill("#id_username", username);
    await user.fill("#id_password", password);
    await user.press("#id_password", "Enter");
    await user.reads("#content", "120 books");

    await user.click(".object-tools .addlink");
    await user.fill("#id_title", "Atlas of <Tides>");
    await user.choose("#id_genre", "poetry");
    await user.click("[name=_save]");
    await user.reads(".errorlist", "required");
    await user.fill("#id_year", "2001");
    await user.click("[name=_save]");
    await user.reads(".messagelist", "was added");

    await user.click("#changelist-filter a[href*=poetry]");
    await user.reads("#content", "41 books");
    await user.click(".action-select");
    await user.reads(".action-counter", "1 of 10");
    await user.choose("[name=action]", "delete_selected");
    await user.click("[name=index]");
    await user.reads("#content", "Atlas of");
    await user.click("#content [type=submit]");
    await user.reads("#content", "40 books");
  },
};
