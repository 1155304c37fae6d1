// Unpacks rows of integers; ../series.h describes the packing.

/** @import { Row } from "./types.js" */

/** @param {string} base64 @param {string} fields separated by spaces @returns {Row[]} */
export function unpackSeries(base64, fields) {
    const bytes = atob(base64);
    const names = fields.split(" ");
    let at = 0;
    const varint = () => {
        let value = 0;
        for (let shift = 0; ; shift += 7) {
            const byte = bytes.charCodeAt(at++);
            value |= (byte & 127) << shift;
            if (!(byte & 128)) return value;
        }
    };
    const rows = [];
    let row = Object.fromEntries(names.map((name) => [name, 0]));
    while (at < bytes.length) {
        const changed = varint();
        if (changed) row = { ...row };
        for (let field = 0; changed >> field; field++) {
            if (!((changed >> field) & 1)) continue;
            const change = varint();
            row[names[field]] += (change >>> 1) ^ -(change & 1);
        }
        rows.push(row);
    }
    return rows;
}
