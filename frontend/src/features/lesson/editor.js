/**
 * @import {LiveRoom, Send} from "../../link/live.js"
 * @import {Key} from "../../model/text.js"
 * @import {Shape} from "../../model/protocol.js"
 * @import {EditingApp} from "../../ui/app.js"
 * @import {LessonScene} from "./form.js"
 */

import { builtIns } from "../../link/built-ins.js";
import { numberedTitle, sceneOf } from "../../model/scene.js";
import { changeDetector } from "../../model/screen.js";
import { asDrawn } from "../../model/state.js";
import { t } from "../../model/text.js";
import { confirmed } from "../../ui/confirm.js";
import { button, find, html, set, setText } from "../../ui/dom.js";
import { goToScene } from "../../ui/go-to-scene.js";
import { Draft } from "./draft.js";
import { wireLessonFiles } from "./files.js";
import { sceneForm } from "./form.js";
import { weightNames } from "./weights.js";

/** @param {EditingApp} app */
export function mount({ room, send }) {
  return new LessonEditor(room, send);
}

/** Holds the drawer in which a lesson is put together. */
class LessonEditor {
  /** @type {number | undefined} The scene in the form, from 0. */ #open;
  /** @type {LessonScene} */ #shown = {};
  /** @type {Map<unknown, string>} */ #builtInTitles = new Map();
  /** @type {Map<unknown, Shape | undefined>} */ #builtInShapes = new Map();
  /** @type {WeakSet<LessonScene>} Those that have been more than reworded since this editor last showed them. */
  #edited = new WeakSet();
  #form = sceneForm();
  #newLesson = changeDetector();
  #list = find("#parts");
  #name = find("#lesson-name", HTMLInputElement);

  /**
   * @param {LiveRoom} room
   * @param {Send} send
   */
  constructor(room, send) {
    this.screen = room.screen;
    this.send = send;
    this.draft = new Draft(room, () => this.#drawList());
    this.files = wireLessonFiles(room, this.draft, send);
    void builtIns.then(({ scenes }) => {
      find("select", HTMLSelectElement, this.#form.element).append(
        ...scenes.map(({ name, title }) => html("option", { value: name }, title)),
      );
      this.#builtInTitles = new Map(scenes.map(({ name, title }) => [name, title]));
      this.#builtInShapes = new Map(scenes.map(({ name, network }) => [name, network]));
      this.#drawList();
    });
    this.#name.addEventListener("input", () => {
      if (this.draft.file) this.draft.file.title = this.#name.value;
      this.draft.saveSoon();
    });
    this.#form.element.addEventListener("submit", (event) => event.preventDefault());
    this.#form.element.addEventListener("input", ({ target }) =>
      this.#takeForm(target instanceof Element && target.matches("[name=title], [name=notes]")),
    );
  }

  draw = () => {
    const { lesson, online } = this.screen;
    if (this.#newLesson(lesson?.id, online, this.draft.isSaved)) void this.draft.fetch();
    this.#drawStatus();
  };

  /** Makes the lab on show the one that the scene in the form starts with. */
  useLab() {
    if (this.#open === undefined) return;
    const { title, notes, scene } = this.#sceneOfLab();
    this.#scenes[this.#open] = { title, notes, ...this.#scenes[this.#open], scene, settings: undefined };
    this.#edited.add(this.#scenes[this.#open]);
    this.#drawList();
    void this.draft.save();
  }

  scrollToCurrent() {
    this.#list.children[(this.screen.lesson?.scene ?? 0) - 1]?.scrollIntoView({ block: "center" });
  }

  get #scenes() {
    return this.draft.file?.scenes ?? [];
  }

  /** @returns {LessonScene} */
  #sceneOfLab() {
    if (!this.screen.state) return {};
    const { title, notes, ...scene } = sceneOf(asDrawn(this.screen.state));
    return { title, notes, scene: /** @type {object} */ (scene) };
  }

  addScene() {
    this.#open = this.#scenes.length;
    if (this.draft.file) return this.#rearrange([...this.#scenes, this.#sceneOfLab()]);
    return this.send({ type: "loadLesson", lesson: { version: 1, scenes: [this.#sceneOfLab()] } });
  }

  /**
   * A scene comes back as it was left, which would hide an edit. So an edited scene starts afresh, as does the one on show.
   * @param {number} k
   */
  async #goTo(k) {
    const { scene: current, away } = this.screen.lesson ?? {};
    const afresh = this.#edited.delete(this.#scenes[k]) || (k + 1 === current && !away);
    if (!this.draft.isSaved) await this.draft.save();
    await goToScene(this.send, k + 1, afresh);
  }

  /** @param {boolean} isRewording */
  #takeForm(isRewording) {
    if (this.#open === undefined) return;
    this.#form.showWhatApplies();
    const isEdited = !isRewording || this.#edited.has(this.#scenes[this.#open]);
    this.#scenes[this.#open] = this.#form.read(this.#shown);
    if (isEdited) this.#edited.add(this.#scenes[this.#open]);
    this.#drawWeights();
    setText(find(".name", HTMLElement, this.#list.children[this.#open]), this.#titleOf(this.#open));
    this.draft.saveSoon();
  }

  /**
   * Saves a new list of scenes, in which the class and the form each stay with their own.
   * @param {LessonScene[]} scenes
   */
  #rearrange(scenes) {
    const { file } = this.draft;
    if (!file) return;
    const current = this.screen.lesson?.scene ?? 0;
    const moved = scenes.indexOf(file.scenes[current - 1]) + 1;
    const opened = file.scenes[this.#open ?? -1];
    if (opened) this.#open = scenes.includes(opened) ? scenes.indexOf(opened) : undefined;
    file.scenes = scenes;
    this.#drawList();
    return this.draft.save({ scene: moved || Math.max(current - 1, 0), finished: !moved });
  }

  /** @param {number} k */
  #titleOf(k) {
    const { title, scene } = this.#scenes[k];
    const own = typeof scene === "object" ? scene?.title : this.#builtInTitles.get(scene);
    return numberedTitle(k + 1, title || own);
  }

  #drawList() {
    const scenes = this.#scenes;
    this.#name.value = this.draft.file?.title ?? "";
    this.#list.replaceChildren(...scenes.map((_, k) => this.#drawRow(k)));
    const entry = scenes[this.#open ?? -1];
    (entry ? this.#list.children[this.#open ?? 0] : find("#plan")).append(set(this.#form.element, { hidden: !entry }));
    this.#shown = entry ?? {};
    if (entry) this.#form.show(entry, this.screen.state?.class.controls ?? []);
    this.#drawWeights();
    this.#drawStatus();
  }

  #drawWeights() {
    this.#form.showWeights(weightNames(this.#scenes.slice(0, (this.#open ?? -1) + 1), this.#builtInShapes));
  }

  /** @param {number} k */
  #drawRow(k) {
    const scenes = this.#scenes;
    const focusOn = (/** @type {number} */ row, /** @type {number} */ column) =>
      this.#list.children[row]?.querySelectorAll("button")[column].focus();
    const move = (/** @type {number} */ by) => () => {
      const order = [...scenes];
      [order[k], order[k + by]] = [order[k + by], order[k]];
      void this.#rearrange(order);
      focusOn(k + by, by < 0 ? 2 : 3);
    };
    const remove = async () => {
      if (await confirmed(t("editor.deleteWarning", { title: this.#titleOf(k) }), t("common.deleteIt")))
        await this.#rearrange(scenes.filter((_, i) => i !== k));
    };
    const toggle = () => {
      this.#open = this.#open === k ? undefined : k;
      this.#drawList();
      focusOn(k, 0);
    };
    /** @type {(label: Key, tip: Key) => object} */
    const named = (label, tip) => ({ class: "quiet", "aria-label": t(label, { number: k + 1 }), title: t(tip) });
    const row = html(
      "div",
      {},
      button(this.#titleOf(k), toggle, { class: "quiet name", "aria-expanded": String(this.#open === k) }),
      button(t("editor.go"), () => this.#goTo(k), {
        ...named("editor.goToScene", "editor.goTo"),
        class: "quiet go",
      }),
      button("↑", move(-1), { ...named("editor.moveSceneUp", "editor.moveUp"), disabled: k === 0 }),
      button("↓", move(1), { ...named("editor.moveSceneDown", "editor.moveDown"), disabled: k === scenes.length - 1 }),
      button("×", remove, { ...named("editor.deleteScene", "common.delete"), disabled: scenes.length === 1 }),
    );
    return html("li", {}, row);
  }

  #drawStatus() {
    const { file, problem, isSaved } = this.draft;
    set(find("#no-lesson"), { hidden: Boolean(file) });
    set(find("#plan"), { hidden: !file });
    const status = t(isSaved ? "editor.saved" : "editor.saving");
    setText(set(find("#lesson-saved"), { "data-problem": Boolean(problem) }), problem ?? (file ? status : ""));
    for (const [k, row] of [...this.#list.children].entries())
      set(row, { "aria-current": k + 1 === this.screen.lesson?.scene && "step" });
  }
}
