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
    if (line.homework) this.screen.change({ homework: line.homework });
    else super.take(line.you ? { you: { ...line.you, role: "student" } } : line);
  }

  /**
   * @override
   * @protected
   * @param {State} shared
   */
  present(shared) {
    const { controls, watching, sceneId: exploration } = shared.class;
    // Unless they are charted beside it, the others' results take the lab's place.
    if (controls.length === 0 || (showsSpread(shared) && !analysisOf(shared))) return shared;
    const exploring = { ...shared, class: { ...shared.class, exploring: true, exploration } };
    const own = withOwnLab(exploring, { ...shared, exploration });
    // Someone who is asked for points or a ball keeps that task, beside the controls.
    return watching ? own : { ...own, class: shared.class };
  }
}
