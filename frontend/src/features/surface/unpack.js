export * from "../../model/surface.js";
