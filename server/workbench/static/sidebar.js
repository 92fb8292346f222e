// The sidebar: sends each press to the service and shows the card that comes back, as the shim does at Google.

import { drawCard, isWebAddress } from "./cards.js";
import { announce, element } from "./dom.js";

const REFRESH_MS = 400;

export class Sidebar {
  #root;
  #bench;
  #turn = 0;
  #timer;
  #shown = "";

  /** `bench` gives `send(click)` and `selection()`, and hears `onReply(reply)` and `onError(error)`. */
  constructor(root, bench) {
    this.#root = root;
    this.#bench = bench;
  }

  /** For another file: whatever was under way for the last one is dropped. */
  start() {
    this.#root.replaceChildren();
    this.#root.ariaBusy = this.#shown = "";
    return this.press({ action: "home" }, { takeFocus: false });
  }

  async press(parameters, { takeFocus = true } = {}) {
    if (this.#root.ariaBusy === "true") return;
    this.#root.ariaBusy = "true";
    await this.#send(parameters, this.#bench.selection(), { byUser: true, takeFocus });
  }

  async #send({ action, ...parameters }, selection, { byUser = false, takeFocus = false } = {}) {
    clearTimeout(this.#timer);
    const turn = ++this.#turn;
    try {
      const reply = await this.#bench.send({ action, parameters, inputs: this.#inputs(), selection });
      if (turn !== this.#turn) return;
      await this.#bench.onReply(reply);
      if (reply.card) this.#show(reply, byUser, takeFocus);
      if (reply.refresh) this.#timer = setTimeout(() => this.#send(reply.refresh, selection), REFRESH_MS);
    } catch (error) {
      if (turn === this.#turn) this.#bench.onError(error);
    } finally {
      if (turn === this.#turn) this.#root.ariaBusy = "false";
    }
  }

  #inputs() {
    return Object.fromEntries(this.#fields().map(({ name, value }) => [name, [value]]));
  }

  #fields() {
    return [...this.#root.querySelectorAll("input, textarea")];
  }

  #show({ card, file_changed: isReceipt, refresh }, byUser, takeFocus) {
    const json = JSON.stringify(card);
    if (json === this.#shown && !byUser) return;
    this.#shown = json;

    const { heading, body, footer } = drawCard(card, (click) => this.#clicked(click));
    const old = { body: this.#root.querySelector(".sections"), fields: this.#fields(), focus: document.activeElement };
    const [scrolled, hadFocus] = [old.body?.scrollTop ?? 0, this.#root.contains(old.focus)];
    const home = element("button", { className: "button borderless", onclick: () => this.press({ action: "home" }) }, "Home");
    home.ariaLabel = "Sidebar home";
    this.#root.replaceChildren(element("header", {}, heading, home), body, footer ?? "");

    // A refresh must not cost the user what they are typing, nor a citation their place in a long result.
    const typedIn = byUser ? [] : old.fields;
    for (const field of typedIn) this.#fields().find(({ name }) => name === field.name)?.replaceWith(field);
    if (isReceipt || !byUser) body.scrollTop = scrolled;
    if (hadFocus || takeFocus) (this.#root.contains(old.focus) ? old.focus : body).focus({ preventScroll: true });
    if (!refresh && !isReceipt) announce(body.querySelector("p")?.innerText ?? "");
  }

  #clicked({ action, openLink }) {
    if (action) this.press(Object.fromEntries(action.parameters.map(({ key, value }) => [key, value])));
    else if (isWebAddress(openLink?.url)) this.#open(openLink);
  }

  #open({ url, openAs, onClose }) {
    const opened = open(url, "_blank", openAs === "OVERLAY" ? "popup,width=720,height=680" : "noopener");
    if (onClose !== "RELOAD" || !opened) return;
    const watch = setInterval(() => {
      if (opened.closed) clearInterval(watch);
      if (opened.closed) this.press({ action: "sources" }, { takeFocus: false });
    }, REFRESH_MS);
  }
}
