/** What the table of a group's game adds. The rest of the groups' code loads when it is needed. */

import { button } from "../lib/controls.js";
import { t } from "../lib/i18n.js";
import { toast } from "../lib/notices.js";

/** After a game at one device, the group asks who is playing next. @param {Table} table */
export function backToGroup({ group }) {
  if (!group) return null;
  const players = Object.values(group.players);
  const path = [group.id, ...(players.length === 1 ? players : [])].join("/");
  return button("people", t("Back to the group"), `#/group/${path}`);
}

/** @param {Table} table */
export function commentButton(table) {
  const { group } = table;
  if (!group) return null;
  const written = Object.values(group.comments).some(Boolean);
  return button("pencil", written ? t("Change the comment") : t("Leave a comment"), () =>
    import("../groups/comment.js").then(({ openComment }) => openComment(table, group), toast),
  );
}
