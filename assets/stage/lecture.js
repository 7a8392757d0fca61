// The Lecture tool. Its dialog is fetched when it is first used.

export const lecture = {
  label: "Lecture",
  help: "Add this picture and a note to the lecture that you are writing",
  icon: "M3 8h14v12H3zM7 4h14v12M10 11v6M7 14h6",
  use: async (stage) => (await import("./lecture-add.js")).addPicture(stage),
};
