/**
 * @import {Command} from "../model/protocol.js"
 * @import {Line, State} from "../model/types.js"
 */
import { analysisOf } from "../model/panels.js";
import { showsSpread, withOwnLab } from "../model/state.js";
import { LiveRoom } from "./live.js";

/**
 * A student's own room for homework. It is given to the views as a class would be: its one member is a student,
 * and its one lab is their own lab whenever the scene gives them controls. So a view needs no code for homework.
 */
export class HomeworkRoom extends LiveRoom {
  /** @type {State | undefined} */ #shared;
  /** @type {number | undefined} The scene in which the student has asked for controls that were put away. */ #triedScene;

  /** Whether the scene's controls stay out of the way until they are asked for. */
  get #foldsControls() {
    const shared = this.#shared;
    // Unless they are charted beside it, the others' results take the lab's place.
    return Boolean(this.screen.homework?.optional || (shared && showsSpread(shared) && !analysisOf(shared)));
  }

  /** Whether there are such controls to ask for. The balls are rolled by Next, and a question needs the room. */
  get offersTry() {
    if (!this.#shared || !this.#foldsControls || this.screen.homework?.mustAnswer) return false;
    const { class: rules, display } = this.#shared;
    // On a plot of points alone, training would change nothing that can be seen.
    return rules.controls.length > 0 && rules.task !== "balls" && display.panels?.join() !== "plot";
  }

  get isTrying() {
    return this.#triedScene === this.#shared?.class.sceneId;
  }

  toggleTry() {
    this.#triedScene = this.isTrying ? undefined : this.#shared?.class.sceneId;
    this.#presentAgain();
  }

  #presentAgain() {
    if (this.#shared) this.screen.change({ state: this.present(this.#shared) });
  }

  /**
   * @override
   * @param {Command} command
   */
  send(command) {
    return super.send({ ...command, own: undefined });
  }

  /**
   * @override
   * @protected
   * @param {Line} line
   */
  take(line) {
    if (!line.homework) return super.take(line.you ? { you: { ...line.you, role: "student" } } : line);
    this.screen.change({ homework: line.homework });
    this.#presentAgain();
  }

  /**
   * @override
   * @protected
   * @param {State} shared
   */
  present(shared) {
    this.#shared = shared;
    const { homework, lesson } = this.screen;
    // A scene that waits for an earlier answer comes empty, and only its title is worth drawing.
    if (homework?.waitsFor)
      return {
        ...shared,
        setup: { ...shared.setup, title: lesson?.titles[homework.scene - 1] || homework.title },
        display: { panels: [] },
      };
    const { controls, watching, sceneId: exploration } = shared.class;
    if (controls.length === 0 || (this.#foldsControls && !this.isTrying)) return shared;
    const exploring = { ...shared, class: { ...shared.class, exploring: true, exploration } };
    const own = withOwnLab(exploring, { ...shared, exploration });
    // Someone who is asked for points or a ball keeps that task, beside the controls.
    return watching ? own : { ...own, class: shared.class };
  }
}
