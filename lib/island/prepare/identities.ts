export { isLikeIdentity } from "./scale.ts";
