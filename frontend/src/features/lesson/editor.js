/**
 * @import {Send} from "../../link/live.js"
 * @import {LiveRoom} from "../../link/live.js"
 * @import {Shape} from "../../model/types.js"
 * @import {Part} from "./form.js"
 */
import { builtIns } from "../../link/built-ins.js";
import { sceneOf } from "../../model/scene.js";
import { changeDetector } from "../../model/screen.js";
import { staged } from "../../model/state.js";
import { confirmed } from "../../ui/confirm.js";
import { button, find, html, onClick, set, setText } from "../../ui/dom.js";
import { Draft } from "./draft.js";
import { wireLessonFiles } from "./files.js";
import { form, readPart, showPart, showWeights, showWhatApplies } from "./form.js";
import { weightNames } from "./weights.js";

/** Holds the drawer in which a lesson is put together. */
export class LessonEditor {
  /** @type {number | undefined} The scene in the form, from 0. */ #open;
  /** @type {Part} */ #shown = {};
  /** @type {Map<unknown, string>} */ #builtInTitles = new Map();
  /** @type {Map<unknown, Shape | undefined>} */ #builtInShapes = new Map();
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
    wireLessonFiles(room, this.draft, send);
    void builtIns.then(({ scenes }) => {
      find("select", HTMLSelectElement, form).append(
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
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", () => this.#takeForm());
    onClick("#use-lab", () => {
      if (this.#open === undefined) return;
      const { title, notes, ...part } = this.#partOfLab();
      this.#parts[this.#open] = { title, notes, ...this.#parts[this.#open], scene: part.scene, settings: undefined };
      this.#drawList();
      void this.draft.save();
    });
    onClick("#add-part", () => this.#add());
    onClick("[aria-controls=lesson]", () =>
      this.#list.querySelector("[aria-current]")?.scrollIntoView({ block: "center" }),
    );

    const newLesson = changeDetector();
    this.screen.show(() => {
      const { lesson, online } = this.screen;
      if (newLesson(lesson?.id, online, this.draft.isSaved) && lesson) void this.draft.fetch();
      this.#drawStatus();
    });
  }

  get #parts() {
    return this.draft.file?.scenes ?? [];
  }

  /** @returns {Part} */
  #partOfLab() {
    if (!this.screen.state) return {};
    const { title, notes, ...scene } = sceneOf(staged(this.screen.state));
    return { title, notes, scene: /** @type {object} */ (scene) };
  }

  #add() {
    this.#open = this.#parts.length;
    if (this.draft.file) return this.#rearrange([...this.#parts, this.#partOfLab()]);
    return this.send({ type: "loadLesson", lesson: { version: 1, scenes: [this.#partOfLab()] } });
  }

  #takeForm() {
    if (this.#open === undefined) return;
    showWhatApplies();
    this.#parts[this.#open] = readPart(this.#shown);
    this.#drawWeights();
    setText(find("[aria-expanded=true]", HTMLElement, this.#list), this.#titleOf(this.#open));
    this.draft.saveSoon();
  }

  /**
   * Saves a new list of scenes, in which the class and the form each stay with their own.
   * @param {Part[]} parts
   */
  #rearrange(parts) {
    const { file } = this.draft;
    if (!file) return;
    const current = this.screen.lesson?.scene ?? 0;
    const moved = parts.indexOf(file.scenes[current - 1]) + 1;
    const opened = file.scenes[this.#open ?? -1];
    if (opened) this.#open = parts.includes(opened) ? parts.indexOf(opened) : undefined;
    file.scenes = parts;
    this.#drawList();
    return this.draft.save({ scene: moved || Math.max(current - 1, 0), finished: !moved });
  }

  /** @param {number} k */
  #titleOf(k) {
    const { title, scene } = this.#parts[k];
    const own = typeof scene === "object" ? scene?.title : this.#builtInTitles.get(scene);
    return `${k + 1}. ${title || own || `Scene ${k + 1}`}`;
  }

  #drawList() {
    const parts = this.#parts;
    this.#name.value = this.draft.file?.title ?? "";
    this.#list.replaceChildren(...parts.map((_, k) => this.#drawRow(k)));
    const part = parts[this.#open ?? -1];
    (part ? this.#list.children[this.#open ?? 0] : find("#plan")).append(set(form, { hidden: !part }));
    this.#shown = part ?? {};
    if (part) showPart(part, this.screen.state?.class.controls ?? []);
    this.#drawWeights();
    this.#drawStatus();
  }

  #drawWeights() {
    showWeights(weightNames(this.#parts.slice(0, (this.#open ?? -1) + 1), this.#builtInShapes));
  }

  /** @param {number} k */
  #drawRow(k) {
    const parts = this.#parts;
    const focusOn = (/** @type {number} */ row, /** @type {number} */ column) =>
      this.#list.children[row]?.querySelectorAll("button")[column].focus();
    const move = (/** @type {number} */ by) => () => {
      const order = [...parts];
      [order[k], order[k + by]] = [order[k + by], order[k]];
      void this.#rearrange(order);
      focusOn(k + by, by < 0 ? 2 : 3);
    };
    const remove = async () => {
      if (await confirmed(`“${this.#titleOf(k)}” will be gone from the lesson.`, "Delete it"))
        await this.#rearrange(parts.filter((_, i) => i !== k));
    };
    const toggle = () => {
      this.#open = this.#open === k ? undefined : k;
      this.#drawList();
      focusOn(k, 0);
    };
    const named = (/** @type {string} */ verb) => ({
      class: "quiet",
      "aria-label": `${verb} scene ${k + 1}`,
      title: verb,
    });
    const row = html(
      "div",
      {},
      button(this.#titleOf(k), toggle, { class: "quiet name", "aria-expanded": String(this.#open === k) }),
      button("Go", () => this.send({ type: "goToScene", scene: k + 1 }), { ...named("Go to"), class: "quiet go" }),
      button("↑", move(-1), { ...named("Move up"), disabled: k === 0 }),
      button("↓", move(1), { ...named("Move down"), disabled: k === parts.length - 1 }),
      button("×", remove, { ...named("Delete"), disabled: parts.length === 1 }),
    );
    return html("li", {}, row);
  }

  #drawStatus() {
    const { file, problem, isSaved } = this.draft;
    set(find("#no-lesson"), { hidden: Boolean(file) });
    for (const selector of ["#plan", "#download-lesson"]) set(find(selector), { hidden: !file });
    const status = isSaved ? "Saved on the server" : "Saving…";
    setText(set(find("#lesson-saved"), { "data-problem": Boolean(problem) }), problem ?? (file ? status : ""));
    for (const [k, row] of [...this.#list.children].entries())
      set(row, { "aria-current": k + 1 === this.screen.lesson?.scene && "step" });
  }
}
