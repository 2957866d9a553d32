//! What a GeoJSON `crs` says of a plan's units.

use serde_json::Value;

/// The codes of the systems that the EPSG Geodetic Parameter Dataset (IOGP, version 11.022) gives
/// in feet of any kind. A range holds every code from its first to its last.
const IN_FEET: &str = "\
    2136 2155 2159-2160 2194 2204 2222-2289 2314 2867-2930 2964-2968 3080 3102 3404 3407 \
    3417-3438 3441-3446 3451-3459 3560-3570 3593 3605 3683 3728-3739 3753-3760 3991-3992 4217 \
    4399-4413 4418-4433 4438-4439 4455-4457 5588-5589 5623-5625 5646 5654-5655 6128-6129 6141 \
    6200-6202 6391 6510 6625-6627 6633 6868 6880 6966 6997 7057-7070 7119-7128 7132 7407 \
    7587-7645 8035-8036 8065-8068 8177 8185 8189 8193 8197 8213 8216 8220 8387 8518-8529 \
    8534-8536 8538-8540 8700-8800 9748-9749 10481 10516 10622 20050 23301-23333 24100 \
    26729-26760 26766-26787 26791-26799 26801-26803 26811-26813 26847-26870 29872 32001-32003 \
    32005-32031 32033-32058 32064-32067 32074-32077 32099 32164-32167 32664-32667";

/// More of them. Here a range holds every second code, since metres and feet take turns.
const ALTERNATELY_IN_FEET: &str = "\
    2992-2994 3089-3091 3359-3365 3479-3487 3490-3512 3515-3553 3582-3590 3598-3600 3608-3636 \
    3640-3664 3668-3676 3677-3679 3680-3682 3686-3692 3696-3700 6405-6413 6416-6438 6441-6479 \
    6484-6496 6499-6507 6515-6565 6568-6578 6582-6590 6593-6609 6612-6618 6785-6863 6885-6887 \
    6923-6925 7258-7370 8091-8093 8096-8172 8180-8182 8200-8210 8224-8226 8312-8348 8380-8384 \
    8531-8533";

/// `EPSG:32633` and `urn:ogc:def:crs:EPSG::32633` both have the code `32633`.
pub(crate) fn crs_code(crs: &Value) -> Option<&str> {
    let code = crs["properties"]["name"].as_str()?.rsplit([':', '/']).next()?;
    Some(if code == "CRS84" { "4326" } else { code })
}

/// Whether a system has an EPSG code, and is neither WGS 84 nor one of the Mercators of web maps.
pub(super) fn is_true_to_scale(crs: &Value) -> bool {
    let code = crs_code(crs).and_then(|code| code.parse::<u32>().ok());
    code.is_some_and(|code| {
        (2000..=32_767).contains(&code) && ![3395, 3785, 3857, 4326].contains(&code)
    })
}

pub(super) fn is_in_feet(crs: &Value) -> bool {
    let number = |text: &str| text.parse::<u32>().ok();
    let lists = |(table, step): (&str, u32)| {
        let code = crs_code(crs).and_then(number)?;
        let mut ranges =
            table.split(' ').map(|range| range.split_once('-').unwrap_or((range, range)));
        Some(ranges.any(|(first, last)| {
            let range = number(first).zip(number(last));
            range.is_some_and(|(first, last)| {
                (first..=last).contains(&code) && (code - first) % step == 0
            })
        }))
    };
    [(IN_FEET, 1), (ALTERNATELY_IN_FEET, 2)].map(lists).contains(&Some(true))
}
