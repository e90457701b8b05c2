// The private link, and downloading or deleting all that is kept.

import { ask, download } from "../../api/client.js";
import { go, pageUrl } from "../../lib/address.js";
import { find } from "../../lib/dom.js";
import { showLink } from "../../lib/links.js";
import { confirmed, handler, toast } from "../../lib/notices.js";
import { forgetSolved } from "../../lib/solved.js";
import { changeSettings } from "../../lib/storage.js";
import { LANGUAGE, t } from "../../lib/texts.js";
import {
  forgetSeats,
  gatherSeats,
  privatePath,
  replaceLink,
  WHOLE_HISTORY,
} from "../../player/session.js";
import { stopAlerts } from "../../player/subscription.js";
import { offerAlerts } from "./alerts.js";

/** @import { Me } from "../../api/types.js" */

// Only some browsers offer this. The others have it in their menu.
addEventListener("beforeinstallprompt", (event) => {
  const button = find("#install");
  button.hidden = false;
  button.onclick = () => {
    button.hidden = true;
    /** @type {Event & {prompt(): void}} */ (event).prompt();
  };
});

async function deletionMeans() {
  const { clubs } = await ask("GET", "me/home");
  const own = clubs.filter(({ organiser }) => organiser).map(({ name }) => name);
  const names = new Intl.ListFormat(LANGUAGE).format(own);
  const more = own.length ? ` ${t("club.delete_organiser", { count: own.length, names })}` : "";
  return t("player.delete_means") + more;
}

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
    await replaceLink();
    await showOwnLink();
    toast(t("player.replaced"));
    await offerAlerts();
  });

  find("#download").onclick = handler(() => download("me/download", `elements-${player.id}.json`));

  find("#delete").onclick = handler(async () => {
    const asking = confirmed(t("player.delete_ask"), await deletionMeans(), t("player.delete"));
    find("#confirm [value=no]").focus();
    if (!(await asking)) return;
    await Promise.all([stopAlerts(), gatherSeats()]);
    await ask("DELETE", "me", WHOLE_HISTORY);
    forgetSeats(player);
    forgetSolved();
    changeSettings({ name: "" });
    go(pageUrl(), { replace: true });
  });
}
