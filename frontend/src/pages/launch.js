/** @import {Place} from "../features/launch/proof.js" */
import { keepProof, takeProof } from "../features/launch/proof.js";
import { keepPass } from "../link/learner.js";
import { withPass } from "../link/pass-links.js";
import { find, onClick } from "../ui/dom.js";

/** @type {Place & {kind: "keep" | "recall" | "enter" | "registered", proof: string, pass: string, next: string}} */
const step = JSON.parse(find("#step").textContent ?? "");

async function keep() {
  if (await keepProof(step, step.proof)) return location.replace(step.next);
  // An LMS takes each login only once, so the offer comes before going there, and goes when it has been taken.
  find("#opening").hidden = true;
  find("#new-window").hidden = false;
  onClick("#new-window a", () => {
    find("#new-window").hidden = true;
    find("#opened").hidden = false;
  }).focus();
}

async function recall() {
  find("[name=proof]", HTMLInputElement).value = await takeProof(step);
  find("form", HTMLFormElement).submit();
}

function enter() {
  keepPass(step.pass);
  location.replace(withPass(step.next));
}

function registered() {
  // The message holds no secret, and the LMS's page may be at any of its addresses.
  onClick("#close", () => (window.opener ?? parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*")).focus();
}

void { keep, recall, enter, registered }[step.kind]();
