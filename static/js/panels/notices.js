/** Messages that float over the page: a refusal, a note on the data, or a lost server. */

import { byId, setText } from "../base/dom.js";
import { onConnection } from "../client/api.js";
import { emit, notify, on, state } from "../play/state.js";

const CONNECTION = {
  ok: "",
  busy: "The server is busy. Your points are safe, and the page will go on by itself.",
  lost: "The server cannot be reached. Your points are kept in this browser, and the page keeps trying.",
};

export function mountNotices() {
  onConnection((connection) => {
    if (connection === state.connection) return;
    state.connection = connection;
    emit("notice");
  });
  byId("dismiss").addEventListener("click", () => notify(""));
  let timer = 0;

  function write() {
    const message = CONNECTION[state.connection] || state.notice;
    setText(byId("notice-text"), message);
    byId("notice").hidden = !message;
    byId("dismiss").hidden = state.connection !== "ok";
    clearTimeout(timer);
    if (state.notice) timer = setTimeout(() => notify(""), 6000 + 60 * state.notice.length);
  }

  on(["notice"], write);
}
