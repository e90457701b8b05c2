// The private link, and downloading or deleting all that is kept.

import { ask, download } from "../../api/client.js";
import { go, pageUrl } from "../../lib/address.js";
import { find } from "../../lib/dom.js";
import { showLink } from "../../lib/links.js";
import { confirmed, handler, toast } from "../../lib/notices.js";
import { forgetSolved } from "../../lib/solved.js";
import { changeSettings, forgetMatch } from "../../lib/storage.js";
import { t } from "../../lib/texts.js";
import { dropSeatTokens, gatheredBy, privatePath } from "../../player/session.js";
import { stopAlerts } from "../../player/subscription.js";
import { offerAlerts } from "./alerts.js";

/** @import { Me } from "../../api/types.js" */

// These go through every match of the player's.
const WHOLE_HISTORY = { patience: 180_000 };

// Only some browsers offer this. The others have it in their menu.
addEventListener("beforeinstallprompt", (event) => {
  const button = find("#install");
  button.hidden = false;
  button.onclick = () => {
    button.hidden = true;
    /** @type {Event & {prompt(): void}} */ (event).prompt();
  };
});

/** @param {Me} player */
export function offerKeeping(player) {
  /** @type {HTMLDialogElement} */
  const carry = find("#carry");
  const showOwnLink = async () => showLink(find(".link-box", carry), await privatePath());

  find("#show-link").onclick = handler(async () => {
    await showOwnLink();
    carry.showModal();
  });

  find("#replace-link").onclick = handler(async () => {
    if (!(await confirmed(t("player.replace_ask"), t("player.replace_means"), t("player.replace"))))
      return;
    await ask("POST", "token", WHOLE_HISTORY);
    dropSeatTokens(player);
    await showOwnLink();
    toast(t("player.replaced"));
    await offerAlerts();
  });

  find("#download").onclick = handler(() => download("me/download", `elements-${player.id}.json`));

  find("#delete").onclick = handler(async () => {
    const asking = confirmed(t("player.delete_ask"), t("player.delete_means"), t("player.delete"));
    find("#confirm [value=no]").focus();
    if (!(await asking)) return;
    await stopAlerts();
    await ask("DELETE", "me", WHOLE_HISTORY);
    for (const id of gatheredBy(player)) forgetMatch(id);
    forgetSolved();
    changeSettings({ name: "" });
    go(pageUrl(), { replace: true });
  });
}
